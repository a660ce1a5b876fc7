// What was seen and what was not, so that code that was not analysed never looks clean.
#pragma once

#include "engine/Analysis.h"
#include "gate/Identity.h"
#include "llvm/Support/raw_ostream.h"

namespace cllint::tool {

struct Summary {
  struct Problem {
    std::string File;
    /// The first cause, and what would mend it.
    std::string Cause;
    size_t UncheckedCalls = 0;
  };

  size_t Full = 0;
  /// The source files that were not parsed because they cannot matter.
  size_t Unrelated = 0;
  size_t Excluded = 0;
  std::vector<Problem> Partial, Failed;
  /// A call is checked if the engine ran it. Those to extensions that it does not model are
  /// neither.
  size_t CallsChecked = 0, CallsUnchecked = 0, ExtensionCalls = 0;
  std::vector<engine::Depth> Depths;
  std::vector<std::string> PassedOver;
  std::vector<engine::BudgetHit> Budgets;
  std::vector<engine::KernelUse> Kernels;
  size_t Findings = 0, Suppressed = 0, InBaseline = 0, InRevision = 0, Fixed = 0;
  /// The baseline's entries that no finding matches any more.
  std::vector<Identity> Stale;
  std::vector<std::string> Remarks;
  struct Savings {
    size_t Files = 0, Cached = 0, Shared = 0;
    bool AnalysisCached = false;
  };
  Savings Saved;

  /// The commands of that kind whose objects were known, and all of them.
  std::pair<size_t, size_t> depth(engine::Depth::Command Of) const;
  /// `Stale`, with the calls of one entry for unchecked code counted together.
  std::vector<Identity> staleEntries() const;
  /// The files that could not be analysed.
  void printFailures(llvm::raw_ostream &Out) const;
  void printSavings(llvm::raw_ostream &Out) const;
  /// Without `Verbose`, long lists are cut short.
  void print(llvm::raw_ostream &Out, bool Verbose) const;
};

/// A line that counts finished work. It is shown on a terminal only, and removes itself.
class Progress {
public:
  Progress(llvm::StringRef Doing, size_t Total) : Doing(Doing), Total(Total) { show(); }
  ~Progress();
  void advance(size_t By = 1) { Done += By, show(); }

private:
  void show() const;

  llvm::StringRef Doing;
  size_t Total, Done = 0;
};

} // namespace cllint::tool
