// The kernel arguments that the whole program sets in just one way.
#pragma once

#include "program/CallGraph.h"

namespace cllint::program {

/// A kernel argument that is only ever set right where its buffer is created.
struct FixedArgument {
  /// Both as `Instruction::Field`.
  ir::TextId Kernel, Buffer;
  int64_t Index;
  const ir::Function *In;
  const ir::Instruction *Call;
};
std::vector<FixedArgument> findFixedArguments(const ir::Module &M, const CallGraph &Graph);

} // namespace cllint::program
