// What all the roots of one program share.
#pragma once

#include "ir/Agreement.h"
#include "ir/CallGraph.h"
#include "ir/Flow.h"
#include "ir/Habits.h"
#include "ir/Usage.h"
#include <memory>

namespace cllint::engine {

class Coverage {
public:
  explicit Coverage(const ir::Module &Program)
      : Program(Program), Graph(Program), Uses(Program, Graph), Fields(ir::agreeOnFields(Program)),
        Borrowers(ir::findBorrowers(Program)),
        FixedArguments(ir::findFixedArguments(Program, Graph)), Flows(Program.Functions.size()),
        Reached(Program.Functions.size()) {}

  const ir::Flow &flow(uint32_t Function) const {
    if (!Flows[Function])
      Flows[Function] = std::make_unique<ir::Flow>(Program.Functions[Function]);
    return *Flows[Function];
  }

  /// The copies that several files have of a header's function count as one.
  uint32_t original(uint32_t Function) const {
    return std::min(Function, Program.Functions[Function].Twin);
  }

  /// True if an earlier wave has run the block with the checks listening.
  bool isReached(uint32_t Function, uint32_t Block) const {
    const std::vector<bool> &Blocks = Reached[original(Function)];
    return Block < Blocks.size() && Blocks[Block];
  }

  void markReached(uint32_t Function, uint32_t Block) {
    Reached[original(Function)].resize(Program.Functions[Function].Blocks.size());
    Reached[original(Function)][Block] = true;
  }

  const ir::Module &Program;
  const ir::CallGraph Graph;
  const ir::Usage Uses;
  const llvm::DenseMap<ir::TextId, ir::Agreed> Fields;
  const llvm::DenseSet<uint32_t> Borrowers;
  const std::vector<ir::FixedArgument> FixedArguments;
  /// Shared set-up that no caller follows, so that it runs once, as a root; with the nodes of
  /// guards that it builds.
  llvm::DenseMap<uint32_t, size_t> TooCostly;

private:
  mutable std::vector<std::unique_ptr<ir::Flow>> Flows;
  std::vector<std::vector<bool>> Reached;
};

} // namespace cllint::engine
