// Runs the checks over a module.
#pragma once

#include "engine/Finding.h"
#include "ir/IR.h"
#include "kernels/Catalog.h"
#include <functional>
#include <memory>

namespace cllint::engine {

class Check;
class Coverage;

Position positionOf(ir::Location Where, const ir::Module &Program);

struct EnabledCheck {
  std::string Name;
  Category Kind;
  std::shared_ptr<const Check> Instance;
  /// Whether the configuration wants its findings in a file.
  std::function<bool(llvm::StringRef)> Covers = [](llvm::StringRef) { return true; };
};

/// A root whose analysis went past one of the limits in core/Limits.h.
struct BudgetHit {
  Position Where;
  std::string Function;
  std::string Budget;

  auto operator<=>(const BudgetHit &) const = default;
};

/// A place that creates a kernel, with its name if that is known.
struct KernelUse {
  Position Where;
  std::string Name;
  bool IsResolved = false;

  auto operator<=>(const KernelUse &) const = default;
};

/// How far the analysis knew the objects of one command.
struct Depth {
  enum Command : uint8_t { Unmap, Transfer, Launch };
  Position Where;
  Command Of = Unmap;
  /// Empty if, on some path, the mapping, the buffers or the kernel's source were known.
  std::string Loss = {};
  Position LostAt = {};

  auto operator<=>(const Depth &) const = default;
};

struct Result {
  std::vector<Finding> Findings;
  std::vector<BudgetHit> Budgets;
  std::vector<KernelUse> Kernels;
  std::vector<Depth> Depths;
  /// The OpenCL calls in the user's code that were run with the checks listening.
  std::vector<Position> Checked;
  /// The functions and blocks that were run for the first time.
  std::vector<std::pair<uint32_t, uint32_t>> Reached;
  /// What a trial has found: functions, each with its cost.
  std::vector<std::pair<uint32_t, size_t>> TooCostly;
};

/// The roots of one file in one wave.
struct Batch {
  enum Purpose : uint8_t {
    /// Before the first wave: to learn the cost of shared set-up, from whichever files.
    Trial,
    FromEntry,
    /// In the last wave: to run the blocks that no path has reached.
    Unreached,
  };
  llvm::StringRef File;
  std::vector<uint32_t> Functions;
  Purpose For;
  /// The instructions that the roots can reach.
  uint64_t Weight = 0;
};

/// The first wave has the functions that nothing calls; each later one has those that no earlier
/// root has entered. The batches of a wave are independent, so they can run anywhere, in any order.
class Analysis {
public:
  Analysis(const ir::Module &Program, const kernels::Catalog &Kernels,
           llvm::ArrayRef<EnabledCheck> Checks);
  ~Analysis();

  /// Empty when all is done. The results of the last wave must have been absorbed.
  std::vector<Batch> nextWave();
  Result run(const Batch &Roots) const;
  void absorb(Result Part);
  Result finish();

private:
  std::vector<uint32_t> nextRoots();
  llvm::StringRef fileOf(uint32_t Function) const;
  bool hasUnreachedCall(uint32_t Function) const;

  std::unique_ptr<Coverage> Known;
  const kernels::Catalog &Kernels;
  llvm::ArrayRef<EnabledCheck> Checks;
  std::vector<uint32_t> Untried, Candidates, Waiting;
  Result Total;
};

/// Runs all the waves here and now.
Result analyze(const ir::Module &Program, const kernels::Catalog &Kernels,
               llvm::ArrayRef<EnabledCheck> Checks);

void fields(auto &Each, BudgetHit &B) { Each(B.Where, B.Function, B.Budget); }
void fields(auto &Each, KernelUse &K) { Each(K.Where, K.Name, K.IsResolved); }
void fields(auto &Each, Depth &D) { Each(D.Where, D.Of, D.Loss, D.LostAt); }
void fields(auto &Each, Result &R) {
  Each(R.Findings, R.Budgets, R.Kernels, R.Depths, R.Checked, R.Reached, R.TooCostly);
}

} // namespace cllint::engine
