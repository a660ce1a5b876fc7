// The order in which a function's blocks run, and its loops.
#pragma once

#include "ir/IR.h"

namespace cllint::ir {

/// A weak topological order: every edge leads forward, except those to the head of a loop that
/// holds their source, and each loop is a run of positions that starts with its head.
struct Flow {
  explicit Flow(const Function &F);

  /// The block at each position.
  std::vector<uint32_t> Order;
  /// The position of each block.
  std::vector<uint32_t> Position;
  /// For the position of a loop's head, the first position after the loop; otherwise 0.
  std::vector<uint32_t> LoopEnd;
  /// By block, the branches and jumps that lead to it.
  std::vector<uint32_t> Entries;
  /// The function can catch an exception.
  bool HasHandlers = false;
};

} // namespace cllint::ir
