// Decides which calls are followed: those that can matter, as far as the budget allows.
#pragma once

#include "interpreter/Root.h"

namespace cllint::interpreter {

class CallPolicy : Part {
public:
  using Part::Part;

  /// The function that a `Call` or a `Dispatch` goes to, if there is just one.
  std::optional<uint32_t> resolve(const ir::Instruction &I, llvm::ArrayRef<Value> Operands);
  bool isWorthFollowing(uint32_t Callee, llvm::ArrayRef<Value> Arguments);
  /// True for a function that only puts the failed call's status into words, with a branch for each
  /// error, on the way to the program's end.
  bool onlyWordsError(const Frame &In, uint32_t Callee, llvm::ArrayRef<Value> Arguments) const;
  Allowance allowanceFor(uint32_t Callee) const;
};

} // namespace cllint::interpreter
