// Gets the results of one wave's roots: from an earlier run where they still hold, or from workers.
#pragma once

#include "lint/Memos.h"
#include "lint/Waves.h"

namespace cllint::tool {

struct RootRunner {
  /// Absorbs the results too.
  void run(llvm::ArrayRef<interpreter::Task> Wave) const;

  interpreter::Analysis &Whole;
  const kernels::Catalog &Kernels;
  /// Null if no results are kept.
  Memos *Earlier;
  const WorkLimits &Limits;
  const Cache &Stored;
  /// What the catalog has read. It adds to this itself, in whichever process it runs.
  std::vector<Input> &Inputs;
  Analysed &Into;
};

} // namespace cllint::tool
