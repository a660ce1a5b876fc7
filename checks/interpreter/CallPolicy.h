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

  struct Spent {
    uint64_t Steps = 0;
    size_t Nodes = 0;
  };
  Spent spent() const { return {R.Steps, M.G.nodes()}; }
  /// A call has returned. If it was costly, the rest of the root does not pay for it.
  void settle(uint32_t Callee, Spent Before);

  const std::map<uint32_t, size_t> &costs() const { return Costs; }

private:
  std::map<uint32_t, size_t> Costs;
  /// The callees that have used up the steps. Later calls get only their summary, the `Reach`.
  llvm::DenseSet<uint32_t> Exhausting;
  Spent Refunded;
};

} // namespace cllint::interpreter
