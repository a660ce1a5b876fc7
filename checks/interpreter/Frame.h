// One running function, and one running loop.
#pragma once

#include "ir/Flow.h"
#include "opencl/Events.h"

namespace cllint::interpreter {

using namespace symbolic;

/// The paths at one point. Those of one mode are merged before they run.
using Streams = llvm::SmallVector<Paths, 1>;
using Registers = llvm::SmallVector<Value, 16>;

/// One way in which a call returns.
struct Outcome {
  /// Success and failure are kept apart until the caller's statement ends.
  enum Verdict : uint8_t { Undecided, Zero, NonZero, Throws };
  Paths State;
  Value Result;
  Verdict Is = Undecided;
};

struct LoopRun {
  /// Positions in the function's flow.
  uint32_t Head, End;
  PathMode Mode;
  std::vector<std::pair<uint32_t, Paths>> Exits = {};
  /// How far the iteration's exit test was from leaving, if it compared known numbers.
  std::optional<uint64_t> Distance = std::nullopt;
  bool IsFirst = true;
  /// The iteration has passed an exit test whose answer was known, and one whose answer was not.
  bool Decided = false, Undecided = false;

  /// In a widened iteration of `for (...; i < n; ++i)`: the symbol that counts iterations, how
  /// many are still to come, and the paths inside the body.
  Sym Counter = NoSym;
  Value Remaining = Absent;
  Guard Inside = Never;
  /// The accesses to mappings that every iteration makes, as the last one makes them, each with
  /// the paths on which its pointer leads there.
  std::vector<std::pair<opencl::HostAccess, Guard>> LastAccesses = {};

  bool holds(uint32_t Position) const { return Position >= Head && Position < End; }
};

struct Frame {
  uint32_t Index;
  const ir::Function &F;
  const ir::Flow &Flow;
  /// The blocks that have run with the checks listening.
  std::vector<bool> &Reached;
  SiteId Caller;
  /// By position in the flow.
  std::vector<Streams> Waiting = {};
  std::vector<Outcome> Outcomes = {};
  /// The innermost that is running.
  LoopRun *Loop = nullptr;
  Registers *Current = nullptr;
  /// For a root that runs what others have not: the blocks that it stays out of.
  std::vector<bool> Finished = {};
  const ir::Block *Running = nullptr;

  const ir::Block &blockAt(uint32_t Position) const { return F.Blocks[Flow.Order[Position]]; }
  bool leavesLoop(uint32_t Block) const { return !Loop->holds(Flow.Position[Block]); }
  /// True if the running block is the one that ends all the locals.
  bool returns() const {
    return !Running->Code.empty() && Running->Code.back().Does == ir::Opcode::End &&
           Running->Code.back().Operands.empty();
  }
};

} // namespace cllint::interpreter
