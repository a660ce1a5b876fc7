// What was seen and what was not, so that code that was not analysed never looks clean.
#pragma once

#include "coverage/MissingHeaders.h"
#include "interpreter/Result.h"
#include "lint/Identity.h"

namespace cllint::tool {

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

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
  std::vector<MissingHeader> Missing;
  std::vector<opencl::Depth> Depths;
  std::vector<std::string> PassedOver;
  std::vector<interpreter::BudgetHit> Budgets;
  std::vector<opencl::KernelUse> Kernels;
  size_t Findings = 0, Suppressed = 0, InBaseline = 0, InRevision = 0, Fixed = 0;
  /// The baseline's entries that no finding matches any more.
  std::vector<Identity> Stale;
  std::vector<std::string> Remarks;
  /// For --trace.
  std::vector<std::string> Traces;
  struct Savings {
    size_t Files = 0, Cached = 0, Shared = 0;
    bool AnalysisCached = false;
    size_t Roots = 0, RootsRun = 0;
  };
  Savings Saved;

  /// The commands of that kind whose objects were known, and all of them.
  std::pair<size_t, size_t> depth(opencl::Depth::Command Of) const;
  /// `Stale`, with the calls of one entry for unchecked code counted together.
  std::vector<Identity> staleEntries() const;
};

/// Why the kernel has no known source, with its name.
std::string whyUnresolved(const opencl::KernelUse &Kernel);

} // namespace cllint::tool
