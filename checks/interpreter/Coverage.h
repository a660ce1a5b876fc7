// What the waves so far have shown, for the roots of the next.
#pragma once

#include "program/WholeProgram.h"
#include <bit>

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

  /// True if it has run as a root, or with an object whose creation was not in sight.
  bool isUninformed(uint32_t Function) const { return Uninformed.contains(Function); }
  void markUninformed(uint32_t Function) { Uninformed.insert(Program.original(Function)); }

  /// True if a loop may call it again and again on one object.
  bool isRepeated(uint32_t Function) const { return Repeated.contains(Function); }
  /// That holds for every overrider of the virtual method.
  void markRepeated(uint32_t Method) {
    for (const ir::Class &Each : Program.Code.Classes)
      for (const auto &[Key, Overrider] : Each.Overriders)
        if (Key == Program.Code.Functions[Method].Key)
          Repeated.insert(Program.original(Overrider));
  }

  /// The most work that a run of it has taken; rounded down, so that few edits change it.
  uint64_t costOf(uint32_t Function) const { return Costs.lookup(Program.original(Function)); }
  void noteCost(uint32_t Function, uint64_t Work) {
    uint64_t &Most = Costs[Program.original(Function)];
    Most = std::max(Most, std::bit_floor(std::min(Work, 2 * limits::TurnSteps)));
  }

  const program::WholeProgram &Program;
  /// Shared set-up that is not inlined into its callers, but analysed once, as a root; with the
  /// nodes of guards that it builds.
  llvm::DenseMap<uint32_t, size_t> TooCostly;

private:
  std::vector<std::vector<bool>> Reached;
  llvm::DenseSet<uint32_t> Uninformed, Repeated;
  llvm::DenseMap<uint32_t, uint64_t> Costs;
};

} // namespace cllint::interpreter
