// Loops. A short one with a known count is unrolled. Any other is peeled, and then run from a
// widened state until that state stands for every further iteration.
#include "engine/run/Interpreter.h"

#include "engine/Check.h"
#include "engine/core/Limits.h"
#include "engine/run/Widening.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::engine {

bool Interpreter::usesOpenCL(const Frame &In, const LoopRun &Loop) const {
  for (uint32_t Position = Loop.Head; Position < Loop.End; ++Position) {
    for (const ir::Instruction &I : In.F.Blocks[In.Flow.Order[Position]].Code) {
      const bool Named = I.Does == ir::Opcode::Call && I.Operands[0].Is == ir::Operand::Function;
      if (Named ? Known.Graph.Functions[I.Operands[0].Index].CallsOpenCL
                : I.Does == ir::Opcode::Api || (I.calls() && I.From == ir::Origin::Direct))
        return true;
    }
  }
  return false;
}

/// Runs the body once, and gives the paths that come back to the head.
std::optional<Paths> Interpreter::iterate(Frame &In, LoopRun &Loop, Paths State) {
  const llvm::SaveAndRestore Innermost(In.Loop, &Loop);
  Loop.Distance.reset();
  Loop.Counter = 0;
  Loop.LastAccesses.clear();
  LastSlack = Absent;
  Loop.Decided = Loop.Undecided = false;
  LastDistance.reset();
  In.Waiting[Loop.Head].push_back(std::move(State));
  runBlocks(In, Loop.Head, Loop.End);
  Loop.IsFirst = false;
  if (In.Waiting[Loop.Head].empty())
    return std::nullopt;
  return In.Waiting[Loop.Head].pop_back_val();
}

/// The current paths have just passed the test, and are in the body if it is the loop's own.
void Interpreter::findCounter(const Frame &In, const ir::Block &Test) {
  LoopRun &Loop = *In.Loop;
  if (&Test != &In.F.Blocks[In.Flow.Order[Loop.Head]] || !V.isTerm(LastSlack) ||
      Loop.holds(In.Flow.Position[Test.Successors[1]]))
    return;
  for (const Values::Part &Each : V.parts(LastSlack)) {
    if (Each.Amount == -1 && V.symbol(Each.Id).Is == Symbol::Guess) {
      Loop.Counter = Each.Id;
      Loop.Remaining = LastSlack;
      Loop.Inside = M.Now.Condition;
    }
  }
}

void Interpreter::projectToLast(const Frame &In, HostAccess Access) {
  const Symbol::Kind Into = V.symbol(V.baseOf(Access.Address)).Is;
  if (!In.Loop || !In.Loop->Counter || AllCases != In.Loop->Inside ||
      (Into != Symbol::Mapping && Into != Symbol::Svm))
    return;
  for (const Values::Part &Each : V.parts(Access.Address)) {
    if (Each.Id != In.Loop->Counter)
      continue;
    Access.Address = V.add(Access.Address, V.compute(ir::Operator::Multiply, In.Loop->Remaining,
                                                     V.constant(Each.Amount), {}));
    if (!V.isGuess(Access.Address))
      In.Loop->LastAccesses.emplace_back(Access, M.G.simplify(M.Now.Condition, AllCases));
    return;
  }
}

void Interpreter::leaveLoop(Frame &In, LoopRun &Loop) {
  for (auto &[Block, State] : std::exchange(Loop.Exits, {}))
    send(In, Block, std::move(State));
}

void Interpreter::runLoop(Frame &In, uint32_t Head, Paths Entry) {
  LoopRun Loop{Head, In.Flow.LoopEnd[Head], Entry.Failed};
  const bool Matters = usesOpenCL(In, Loop) && Steps < Most.WithLoops;
  const unsigned Peeled = Matters ? 2 : 1;
  const unsigned Rounds = Matters ? limits::UnrolledIterations : limits::UnrolledDataIterations;
  const Sym FirstInLoop = V.symbols();
  const uint64_t Start = Steps;
  OpenCL.Loops.push_back({site(In, In.F.Blocks[In.Flow.Order[Head]].Where), OpenCL.calls()});

  std::optional<uint64_t> Previous;
  uint64_t PreviousStride = 0;
  for (unsigned Done = 1;; ++Done) {
    Store Before = Entry.Cells;
    const Sym FirstNew = V.symbols();
    const uint64_t ArgumentsBefore = OpenCL.NewArguments;
    std::optional<Paths> Back = iterate(In, Loop, std::move(Entry));
    leaveLoop(In, Loop);
    if (!Back)
      break;
    Entry = std::move(*Back);
    OpenCL.Loops.back().IsSupposed = Loop.Undecided;

    // Two distances tell how many iterations are left; one tells only that they can be counted.
    const uint64_t Left = !Loop.Distance || !Previous ? 0
                          : Previous > Loop.Distance ? *Loop.Distance / (*Previous - *Loop.Distance)
                                                     : UINT32_MAX;
    const uint64_t Allowed = limits::unrolledSteps(Matters, OpenCL.Loops.size() > 1, Done + Left);
    bool Short = Loop.Distance && Steps < Most.WithCalls && Done <= Rounds &&
                 Steps - Start < Allowed && Left <= Rounds - Done + 1;
    const uint64_t Stride = Previous && Loop.Distance ? *Previous - *Loop.Distance : 0;
    Short |= !Matters && Previous > Loop.Distance && Loop.Distance &&
             Stride != std::exchange(PreviousStride, Stride) &&
             Done < limits::GeometricIterations && Steps - Start < Done * limits::GeometricSteps &&
             Steps < Most.WithCalls;
    // A loop that walks a list of a kernel's arguments ends with the list.
    Short |= Loop.Decided && !Loop.Undecided && OpenCL.NewArguments > ArgumentsBefore &&
             Done < limits::ListedArguments;
    Previous = Loop.Distance;
    if ((Done >= Peeled || Steps >= Most.WithLoops) && !Short) {
      M.Now = std::move(Entry);
      if (Steps < Most.WithLoops)
        generalize(In, Loop, std::move(Before), FirstInLoop, FirstNew);
      else
        skipRest(In, Loop, Before, FirstInLoop, FirstNew);
      break;
    }
  }
  OpenCL.Loops.pop_back();
}

/// Two runs of each body would double the work at every level of a nest. Past the budget, the one
/// iteration that has run stands for all, and the loop is left by its first exit.
void Interpreter::skipRest(Frame &In, const LoopRun &Loop, const Store &Before, Sym FirstInLoop,
                           Sym FirstNew) {
  M.exceed(Budget::Loops);
  Widening(M, Host, FirstInLoop).widen(Before, FirstNew);
  for (uint32_t Position = Loop.Head; Position < Loop.End; ++Position)
    for (const uint32_t Next : In.F.Blocks[In.Flow.Order[Position]].Successors)
      if (!Loop.holds(In.Flow.Position[Next]))
        return send(In, Next, std::move(M.Now));
}

void Interpreter::generalize(Frame &In, LoopRun &Loop, Store Before, Sym FirstInLoop,
                             Sym FirstNew) {
  Widening Widen(M, Host, FirstInLoop);
  Widen.widen(Before, FirstNew);
  const Guard Condition = M.Now.Condition;
  const bool WasNew = std::exchange(MetNewCall, false);
  ++Report.Muted;
  for (unsigned Round = 1;; ++Round) {
    Before = M.Now.Cells;
    FirstNew = V.symbols();
    Loop.Exits.clear();
    std::optional<Paths> Back = iterate(In, Loop, {Before, Condition, Loop.Failed});
    if (!Back)
      break;
    M.Now = std::move(*Back);
    if (!Widen.widen(Before, FirstNew))
      break;
    if (Round == limits::WideningRounds || Steps > Most.WithLoops) {
      M.exceed(Budget::Loops);
      break;
    }
  }
  --Report.Muted;
  if (Loop.Exits.size() == 1 && !Loop.Failed) {
    const llvm::SaveAndRestore Stable(M.Now, Paths{Before, Condition});
    for (const auto &[Each, When] : Loop.LastAccesses) {
      M.Now.Condition = M.G.both(Condition, When);
      Report.raise([&](const Check &By) { By.onLastAccess(Each, OpenCL, Report); });
      M.Now.Condition = Condition;
      Report.flush();
    }
  }
  // Code that only later iterations reach is checked once, from the stable state.
  if (MetNewCall && !Report.Muted) {
    Loop.Exits.clear();
    iterate(In, Loop, {Before, Condition, Loop.Failed});
  }
  MetNewCall |= WasNew;
  leaveLoop(In, Loop);
}

} // namespace cllint::engine
