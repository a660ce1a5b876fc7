// What the program's own habits, seen across all its functions, say about code that one root does
// not see.
#pragma once

#include "ir/CallGraph.h"
#include "llvm/ADT/DenseSet.h"

namespace cllint::ir {

/// The functions that are given a mapped pointer which the caller then unmaps, and so do not.
llvm::DenseSet<uint32_t> findBorrowers(const Module &M);

/// A kernel argument that is only ever set right where its buffer is created.
struct FixedArgument {
  /// Both as `Instruction::Field`.
  TextId Kernel, Buffer;
  int64_t Index;
  const Function *In;
  const Instruction *Call;
};
std::vector<FixedArgument> findFixedArguments(const Module &M, const CallGraph &Graph);

} // namespace cllint::ir
