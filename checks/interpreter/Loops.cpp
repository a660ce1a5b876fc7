#include "interpreter/Loops.h"

#include "interpreter/Interpreter.h"
#include "symbolic/Widening.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::interpreter {
namespace {

using ir::Operator;

/// Decides, after each iteration, whether the loop is short enough to run one more as it is.
class Unrolling {
public:
  Unrolling(const Root &R, bool Matters) : R(R), Matters(Matters), Start(R.Steps) {}

  bool goesOn(const LoopRun &Loop, unsigned Done, bool HasSetArgument) {
    const bool Counts = isCounted(Loop.Distance, Done), Doubles = isGeometric(Loop.Distance, Done);
    // A loop that walks a list of a kernel's arguments ends with the list.
    const bool Walks =
        Loop.Decided && !Loop.Undecided && HasSetArgument && Done < limits::ListedArguments;
    Previous = Loop.Distance;
    return Counts || Doubles || Walks || (Done == 1 && Matters && R.Steps < R.Most.WithLoops);
  }

private:
  /// Two distances tell how many iterations are left; one tells only that they can be counted.
  bool isCounted(std::optional<uint64_t> Distance, unsigned Done) const {
    if (!Distance || R.Steps >= R.Most.WithCalls)
      return false;
    const unsigned Rounds = Matters ? limits::UnrolledIterations : limits::UnrolledDataIterations;
    const uint64_t Left = !Previous             ? 0
                          : Previous > Distance ? *Distance / (*Previous - *Distance)
                                                : UINT32_MAX;
    const bool IsInner = R.OpenCL.Stack.Loops.size() > 1;
    return Done <= Rounds && Left <= Rounds - Done + 1 &&
           R.Steps - Start < limits::unrolledSteps(Matters, IsInner, Done + Left);
  }

  bool isGeometric(std::optional<uint64_t> Distance, unsigned Done) {
    if (Matters || !Distance || Previous <= Distance)
      return false;
    const uint64_t Stride = *Previous - *Distance;
    return Stride != std::exchange(PreviousStride, Stride) && Done < limits::GeometricIterations &&
           R.Steps - Start < Done * limits::GeometricSteps && R.Steps < R.Most.WithCalls;
  }

  const Root &R;
  /// The loop may call OpenCL, so its second iteration is run too.
  const bool Matters;
  const uint64_t Start;
  std::optional<uint64_t> Previous;
  uint64_t PreviousStride = 0;
};

} // namespace

void Loops::noteComparison(const ir::Instruction &I, Value Left, Value Right) {
  const bool AreTerms = V.isTerm(Left) && V.isTerm(Right);
  if (AreTerms && V.parts(Left) == V.parts(Right)) {
    const auto [Low, High] = std::minmax({V.constantPart(Left), V.constantPart(Right)});
    // A comparison of a comparison, as in `!(a == b)`, says nothing new.
    if (const uint64_t Distance = static_cast<uint64_t>(High) - Low; Distance > 1 || !LastDistance)
      LastDistance = Distance;
  }
  if (Report.isMuted() && (I.Op == Operator::Less || I.Op == Operator::LessEqual))
    LastSlack = AreTerms ? V.add(V.subtract(Right, Left), -(I.Op == Operator::Less)) : Absent;
}

void Loops::noteBranch(const Frame &In, const ir::Block &Test, Value Condition, Guard Holds) {
  const std::optional<uint64_t> Distance = std::exchange(LastDistance, std::nullopt);
  if (!In.Loop || llvm::none_of(Test.Successors, [&](uint32_t To) { return In.leavesLoop(To); }))
    return;
  LoopRun &Loop = *In.Loop;
  const bool IsOpen = M.G.meet(M.Now.Condition, Holds) && !M.proves(Holds);
  if (!IsOpen && !Loop.Distance)
    Loop.Distance = Distance;
  if (!mode().isNormal())
    return;
  if (!V.asOutcome(Condition))
    (IsOpen ? Loop.Undecided : Loop.Decided) = true;
  if (IsOpen && Loop.IsFirst && &Test == &In.blockAt(Loop.Head) &&
      In.leavesLoop(Test.Successors[1]) && !Report.isMuted())
    M.EmptyLoops.push_back(M.G.negate(Holds));
}

void Loops::findCounter(const Frame &In, const ir::Block &Test) {
  if (!In.Loop || !Report.isMuted() || &Test != &In.blockAt(In.Loop->Head) ||
      !V.isTerm(LastSlack) || !In.leavesLoop(Test.Successors[1]))
    return;
  for (const Values::Part &Each : V.parts(LastSlack)) {
    if (Each.Amount == -1 && V.symbol(Each.Id).Is == Symbol::Guess) {
      In.Loop->Counter = Each.Id;
      In.Loop->Remaining = LastSlack;
      In.Loop->Inside = M.Now.Condition;
    }
  }
}

void Loops::noteAccess(const Frame &In, opencl::HostAccess Access, Guard AllCases) {
  const Symbol::Kind Into = V.symbol(V.baseOf(Access.Address)).Is;
  if (!In.Loop || !In.Loop->Counter || AllCases != In.Loop->Inside ||
      (Into != Symbol::View && Into != Symbol::Shared))
    return;
  for (const Values::Part &Each : V.parts(Access.Address)) {
    if (Each.Id != In.Loop->Counter)
      continue;
    Access.Address = V.add(Access.Address, V.compute(Operator::Multiply, In.Loop->Remaining,
                                                     V.constant(Each.Amount), {}));
    if (!V.isGuess(Access.Address))
      In.Loop->LastAccesses.emplace_back(Access, M.G.simplify(M.Now.Condition, AllCases));
    return;
  }
}

bool Loops::usesOpenCL(const Frame &In, const LoopRun &Loop) const {
  for (uint32_t Position = Loop.Head; Position < Loop.End; ++Position) {
    for (const ir::Instruction &I : In.blockAt(Position).Code) {
      const bool Named = I.Does == ir::Opcode::Call && I.Operands[0].Is == ir::Operand::Function;
      if (Named ? reachOf(I.Operands[0].Index).CallsOpenCL
                : I.Does == ir::Opcode::Api || (I.calls() && I.From == ir::Origin::Direct))
        return true;
    }
  }
  return false;
}

/// Runs the body once, and gives the paths that come back to the head.
std::optional<Paths> Loops::iterate(Frame &In, LoopRun &Loop, Paths State) {
  const llvm::SaveAndRestore Innermost(In.Loop, &Loop);
  Loop.Distance.reset();
  Loop.Counter = NoSym;
  Loop.LastAccesses.clear();
  Loop.Decided = Loop.Undecided = false;
  LastSlack = Absent;
  LastDistance.reset();
  In.Waiting[Loop.Head].push_back(std::move(State));
  Blocks.runBlocks(In, Loop.Head, Loop.End);
  Loop.IsFirst = false;
  if (In.Waiting[Loop.Head].empty())
    return std::nullopt;
  return Blocks.take(In.Waiting[Loop.Head]).pop_back_val();
}

void Loops::leave(Frame &In, LoopRun &Loop) {
  for (auto &[Block, State] : std::exchange(Loop.Exits, {}))
    Blocks.send(In, Block, std::move(State));
}

void Loops::run(Frame &In, uint32_t Head, Paths Entry) {
  LoopRun Loop{Head, In.Flow.LoopEnd[Head], Entry.Mode};
  Unrolling Unroll(R, usesOpenCL(In, Loop) && R.Steps < R.Most.WithLoops);
  const Sym FirstInLoop = V.nextSymbol();
  OpenCL.Stack.Loops.push_back({site(In, In.blockAt(Head).Where), OpenCL.Calls.next()});
  for (unsigned Done = 1;; ++Done) {
    Before Last{Entry.Cells, V.nextSymbol()};
    const uint64_t ArgumentsBefore = OpenCL.Kernels.newlySet();
    std::optional<Paths> Back = iterate(In, Loop, std::move(Entry));
    leave(In, Loop);
    if (!Back)
      break;
    Entry = std::move(*Back);
    OpenCL.Stack.Loops.back().IsSupposed = Loop.Undecided;
    if (Unroll.goesOn(Loop, Done, OpenCL.Kernels.newlySet() > ArgumentsBefore))
      continue;
    M.Now = std::move(Entry);
    if (R.Steps < R.Most.WithLoops)
      generalize(In, Loop, std::move(Last), FirstInLoop);
    else
      skipRest(In, Loop, Last, FirstInLoop);
    break;
  }
  OpenCL.Stack.Loops.pop_back();
}

/// Two runs of each body would double the work at every level of a nest. Past the budget, the one
/// iteration that has run stands for all, and the loop is left by its first exit.
void Loops::skipRest(Frame &In, const LoopRun &Loop, const Before &Last, Sym FirstInLoop) {
  M.Exceeded.add(Budget::Loops);
  Widening(M, Host, FirstInLoop).widen(Last.Cells, Last.FirstNew);
  for (uint32_t Position = Loop.Head; Position < Loop.End; ++Position)
    for (const uint32_t Next : In.blockAt(Position).Successors)
      if (!Loop.holds(In.Flow.Position[Next]))
        return Blocks.send(In, Next, std::move(M.Now));
}

void Loops::raiseLastAccesses(const LoopRun &Loop, const Paths &Stable) {
  const llvm::SaveAndRestore AtHead(M.Now, Stable);
  for (const auto &[Each, When] : Loop.LastAccesses) {
    M.Now.Condition = M.G.both(Stable.Condition, When);
    OpenCL.Checks.raise<&opencl::Check::onLastAccess>(Each);
    M.Now.Condition = Stable.Condition;
    Report.flush();
  }
}

void Loops::generalize(Frame &In, LoopRun &Loop, Before Last, Sym FirstInLoop) {
  Widening Widen(M, Host, FirstInLoop);
  Widen.widen(Last.Cells, Last.FirstNew);
  const Guard Condition = M.Now.Condition;
  const auto Head = [&] { return Paths{Last.Cells, Condition, Loop.Mode}; };
  const bool WasNew = std::exchange(MetNewCall, false);
  ++Report.Muted;
  for (unsigned Round = 1;; ++Round) {
    Last = {M.Now.Cells, V.nextSymbol()};
    Loop.Exits.clear();
    std::optional<Paths> Back = iterate(In, Loop, Head());
    if (!Back)
      break;
    M.Now = std::move(*Back);
    if (!Widen.widen(Last.Cells, Last.FirstNew))
      break;
    if (Round == limits::WideningRounds || R.Steps > R.Most.WithLoops) {
      M.Exceeded.add(Budget::Loops);
      break;
    }
  }
  --Report.Muted;
  if (Loop.Exits.size() == 1 && Loop.Mode.isNormal())
    raiseLastAccesses(Loop, Head());
  // Code that only later iterations reach is checked once, from the stable state.
  if (MetNewCall && !Report.isMuted()) {
    Loop.Exits.clear();
    iterate(In, Loop, Head());
  }
  MetNewCall |= WasNew;
  leave(In, Loop);
}

} // namespace cllint::interpreter
