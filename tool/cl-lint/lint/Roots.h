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

private:
  using Results = std::vector<interpreter::Result>;

  /// Gives the tasks that have no earlier result that holds.
  std::vector<interpreter::Task> recall(llvm::ArrayRef<interpreter::Task> Wave,
                                        Results &Parts) const;
  void analyse(llvm::ArrayRef<interpreter::Task> Tasks, Results &Parts) const;
  uint64_t answersTo(const kernels::Questions &Asked) const;
  template <typename Range, typename Work> std::string reply(const Range &Tasks, Work Do) const;
  template <typename T>
  llvm::Expected<std::vector<T>> receive(llvm::Expected<std::string> Bytes) const;
};

} // namespace cllint::tool
