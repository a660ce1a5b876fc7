// What the waves so far have shown, for the roots of the next.
#pragma once

#include "program/WholeProgram.h"

namespace cllint::interpreter {

class Coverage {
public:
  explicit Coverage(const program::WholeProgram &Program)
      : Program(Program), Reached(Program.Code.Functions.size()) {}

  /// True if an earlier wave has run the block with the checks listening.
  bool isReached(uint32_t Function, uint32_t Block) const {
    const std::vector<bool> &Blocks = Reached[Program.original(Function)];
    return Block < Blocks.size() && Blocks[Block];
  }

  void markReached(uint32_t Function, uint32_t Block) {
    std::vector<bool> &Blocks = Reached[Program.original(Function)];
    Blocks.resize(Program.Code.Functions[Function].Blocks.size());
    Blocks[Block] = true;
  }

  const program::WholeProgram &Program;
  /// Shared set-up that is not inlined into its callers, but analysed once, as a root; with the
  /// nodes of guards that it builds.
  llvm::DenseMap<uint32_t, size_t> TooCostly;

private:
  std::vector<std::vector<bool>> Reached;
};

} // namespace cllint::interpreter
