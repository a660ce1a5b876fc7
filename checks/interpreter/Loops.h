// Loops. A short one with a known count is unrolled. Any other is peeled, and then run from a
// widened state until that state stands for every further iteration.
#pragma once

#include "interpreter/Root.h"

namespace cllint::interpreter {

class Interpreter;

class Loops : Part {
public:
  Loops(Root &R, Interpreter &Blocks) : Part(R), Blocks(Blocks) {}

  /// Runs the loop whose head is at that position, and sends on the paths that leave it.
  void run(Frame &In, uint32_t Head, Paths Entry);

  // The interpreter tells of what happens inside a loop.
  void noteComparison(const ir::Instruction &I, Value Left, Value Right);
  /// The current paths have come to the branch that ends `Test`, which holds under `Holds`.
  void noteBranch(const Frame &In, const ir::Block &Test, Value Condition, Guard Holds);
  /// They have passed it, and are in the body if it is the loop's own.
  void findCounter(const Frame &In, const ir::Block &Test);
  /// `AllCases` is the condition of the running instruction, before it picked any alternative.
  void noteAccess(const Frame &In, opencl::HostAccess Access, Guard AllCases);
  /// A muted iteration has come to an OpenCL call that the checks have not seen.
  void noteNewCall() { MetNewCall = true; }

private:
  /// Where the last iteration began.
  struct Before {
    Store Cells;
    Sym FirstNew;
  };

  bool usesOpenCL(const Frame &In, const LoopRun &Loop) const;
  std::optional<Paths> iterate(Frame &In, LoopRun &Loop, Paths State);
  void generalize(Frame &In, LoopRun &Loop, Before Last, Sym FirstInLoop);
  void skipRest(Frame &In, const LoopRun &Loop, const Before &Last, Sym FirstInLoop);
  void raiseLastAccesses(const LoopRun &Loop, const Paths &Stable);
  void leave(Frame &In, LoopRun &Loop);

  Interpreter &Blocks;
  /// How far apart the sides of the latest comparison were.
  std::optional<uint64_t> LastDistance;
  /// By how much its left side can grow while it holds.
  Value LastSlack = Absent;
  bool MetNewCall = false;
};

} // namespace cllint::interpreter
