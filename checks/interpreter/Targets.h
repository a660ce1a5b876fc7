// The functions that an analysis is kept to, such as those that another set of macros changes. One
// that many roots lead to is run from a few of them: the others mostly do the same with it.
#pragma once

#include "interpreter/Coverage.h"

namespace cllint::interpreter {

class Targets {
public:
  Targets(const Coverage &Known, llvm::function_ref<bool(const ir::Function &)> IsTarget);

  bool has(uint32_t Function) const { return Below[Function].test(Program.original(Function)); }
  /// True if it is a target, or may call one.
  bool isLedToBy(uint32_t Function) const { return !Below[Function].empty(); }
  /// Those of a wave's roots that are worth running.
  std::vector<uint32_t> chooseRoots(llvm::ArrayRef<uint32_t> Wave);

private:
  const Coverage &Known;
  const program::WholeProgram &Program;
  /// By function, the targets that it leads to.
  std::vector<llvm::SparseBitVector<>> Below;
  /// By target, the chosen roots that lead to it.
  llvm::DenseMap<uint32_t, unsigned> Callers;
};

} // namespace cllint::interpreter
