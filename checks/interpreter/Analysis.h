// Runs the checks over a module.
#pragma once

#include "interpreter/Result.h"
#include "kernels/Catalog.h"
#include "opencl/EnabledCheck.h"
#include "support/Limits.h"
#include <set>

namespace cllint::program {
struct Component;
class Fingerprints;
class WholeProgram;
} // namespace cllint::program

namespace cllint::interpreter {

class Coverage;
struct Setting;
class Targets;

/// One root, or what else is run as a whole.
struct Task {
  enum Purpose : uint8_t {
    /// Before the first wave: to learn the cost of shared set-up, from whichever files.
    Trial,
    FromEntry,
    /// After those: to run the blocks that no path has reached.
    Unreached,
    /// In the last wave: to drive a component.
    Lifecycle,
  };
  llvm::StringRef File;
  /// The function, or the component.
  uint32_t Subject;
  Purpose For;
  /// The instructions that it can reach.
  uint64_t Weight = 0;
  /// The instructions that it may run; for a component, its work.
  uint64_t Steps = limits::Steps;
};

/// The first wave has the functions that nothing calls; each later one has those that no earlier
/// root has entered. The tasks of a wave are independent, so they can run anywhere, in any order.
class Analysis {
public:
  /// `Traced` names the function to trace, if any.
  Analysis(const ir::Module &Code, const kernels::Catalog &Kernels,
           llvm::ArrayRef<opencl::EnabledCheck> Checks, std::string Traced = "");
  ~Analysis();

  /// Before the first wave: the functions of those names are called in that order, on one object.
  void stateOrder(llvm::ArrayRef<std::string> Names);
  /// Before the first wave: keeps to the wanted functions, and a few of the callers of each.
  void keepRootsLeadingTo(llvm::function_ref<bool(const ir::Function &)> IsWanted);
  /// Empty when all is done; those of one file stand together. The results of the last wave must
  /// have been absorbed.
  std::vector<Task> nextWave();
  Result run(const Task &ToDo) const;
  /// A hash of all that decides the task's result besides its `Basis`, until the wave is absorbed.
  uint64_t premises(const Task &ToDo, program::Fingerprints &Prints) const;
  void absorb(Result Part);
  Result finish();

  const program::WholeProgram &program() const { return *Program; }

private:
  std::vector<uint32_t> nextRoots();
  std::vector<Task> lifecycleWave();
  void runLifecycles(const Task &Driven, Result &Into) const;
  void shareSteps(std::vector<Task> &Wave);
  llvm::StringRef fileOf(uint32_t Function) const;
  bool mayBeRoot(uint32_t Function) const;
  bool hasUnreachedCall(uint32_t Function) const;
  void runRoot(const Task &ToDo, const Setting &Given, Result &Into) const;

  std::unique_ptr<const program::WholeProgram> Program;
  std::unique_ptr<Coverage> Known;
  const kernels::Catalog &Kernels;
  /// The checks for the usual run of each root, and for the one that seeks losses after a failure.
  /// Each list has them all, and those that belong to the other run are silent.
  std::vector<opencl::EnabledCheck> Usual, AfterFailure;
  /// Likewise, those that span the calls of a lifecycle.
  std::vector<opencl::EnabledCheck> Spanning;
  std::vector<program::Component> Components;
  /// By component, the stated orders of its members.
  std::multimap<uint32_t, std::vector<uint32_t>> Orders;
  /// The functions that the analysis is kept to, if it is.
  std::unique_ptr<Targets> Wanted;
  bool HasTried = false, HasDriven = false;
  const std::string Traced;
  const std::vector<uint32_t> SetUp;
  std::vector<uint32_t> Candidates, Waiting;
  std::set<llvm::StringRef> FilesWithCalls;
  /// In the other files, so far.
  uint64_t HeavyRoots = 0;
  Result Total;
};

/// Runs all the waves here and now.
Result analyze(const ir::Module &Code, const kernels::Catalog &Kernels,
               llvm::ArrayRef<opencl::EnabledCheck> Checks,
               llvm::ArrayRef<std::vector<std::string>> Orders = {});

} // namespace cllint::interpreter
