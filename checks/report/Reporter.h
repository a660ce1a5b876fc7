// Takes what checks say about single cases, and decides which of it stands.
#pragma once

#include "report/Draft.h"
#include "symbolic/Machine.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

namespace cllint::report {

/// A fault, told from others across runs: its check, its statement, and the calls that lead there.
struct FaultId {
  const Author *By;
  std::vector<ir::Location> Stack;
  auto operator<=>(const FaultId &) const = default;
};

/// What a draft that stands says, in a form that outlasts its root.
struct Verdict {
  FaultId Fault;
  /// The outermost function of those calls.
  const ir::Function *Under;
  std::string Message;
  bool operator==(const Verdict &) const = default;
};

class Reporter {
public:
  explicit Reporter(symbolic::Machine &M) : M(M) {}

  template <typename... Arguments>
  Draft &operator()(SiteId Where, const char *Format, Arguments &&...Values) {
#if LLVM_VERSION_MAJOR >= 20
    // A message need not use every value.
    return add(Where, llvm::formatv(false, Format, std::forward<Arguments>(Values)...).str());
#else
    return add(Where, llvm::formatv(Format, std::forward<Arguments>(Values)...).str());
#endif
  }

  /// True while a loop's widened state is not yet stable. What is said then is dropped.
  bool isMuted() const { return Muted; }
  /// Where the user's own code has the site, or the call that leads to it.
  Position position(SiteId At) const;

  // The rest is for the engine.
  /// Decides on what was said during one instruction.
  void flush() {
    if (!Drafts.empty())
      decide();
  }
  /// The root has ended, so it is known which findings are withdrawn.
  void finish();
  /// After that, what stands.
  llvm::ArrayRef<Draft> drafts() const { return Decided; }
  std::vector<FaultId> faults() const;
  Verdict verdictOf(const Draft &D) const;

  /// Each finding that cites the kernel defined there is to say that only its name matched.
  void guessKernel(const Position &Defined, llvm::StringRef Name, SiteId Made);

  /// The check whose handler is running.
  const Author *Running = nullptr;
  /// The number of running loops that mute the reporter.
  unsigned Muted = 0;
  /// The running call, and the test that withdraws any finding made at it.
  std::pair<SiteId, std::function<bool()>> RunningCall;

private:
  friend class Publisher;
  Draft &add(SiteId Where, std::string Message);
  void decide();
  bool stands(const Draft &D, symbolic::Guard Faulty);
  symbolic::Guard withoutEmptyLoops(symbolic::Guard When);
  SiteId inUserCode(SiteId At) const;

  symbolic::Machine &M;
  std::vector<Draft> Drafts, Decided;
  Draft Dropped;
  llvm::DenseSet<std::pair<const Author *, SiteId>> Causes;
  llvm::DenseSet<SiteId> Explained;
  /// By where each kernel is defined.
  std::map<Position, Note> GuessedKernels;
};

} // namespace cllint::report
