// Blocks, statements and branches.
#include "engine/run/Interpreter.h"

#include "engine/Check.h"
#include "engine/core/Limits.h"
#include "ir/Branches.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::engine {

using ir::Opcode;

Interpreter::Interpreter(const Coverage &Known, const kernels::Catalog &Kernels,
                         llvm::ArrayRef<EnabledCheck> Checks, Start From)
    : Known(Known), M(Known.Program), V(M.V), Host(M, Known.Graph, From), Texts(M, Host),
      Report(M, Checks), OpenCL(M, Host, Texts, Kernels, Known.Uses, Report),
      Strict(llvm::any_of(Checks, [](const EnabledCheck &Each) { return Each.Instance->Strict; })) {
}

void Interpreter::runFromEntry(uint32_t Function, std::optional<int64_t> LastArgument) {
  const ir::Function &F = M.Program.Functions[Function];
  llvm::SmallVector<Value, 8> Arguments;
  for (uint32_t I = 0; I < F.Parameters; ++I)
    Arguments.push_back(V.fresh(Symbol::Input, F.Locals[I].Ty, 0, true));
  if (LastArgument && !Arguments.empty())
    Arguments.back() = V.constant(*LastArgument);
  if (Known.TooCostly.contains(Function))
    Most = allowanceFor(Function);
  follow(Function, Arguments, 0);
  OpenCL.finish(Known.FixedArguments);
}

void Interpreter::runCallback(uint32_t Function, const Registration &Registered) {
  OpenCL.Callback = M.site(Registered.Where.Where, 0, Registered.Where.In);
  runFromEntry(Function, Registered.UserData);
}

Interpreter::Frame Interpreter::frame(uint32_t Function, SiteId Caller) {
  Frame New{Function, M.Program.Functions[Function], Known.flow(Function), Reached[Function],
            Caller};
  New.Reached.resize(New.F.Blocks.size());
  New.Waiting.resize(New.F.Blocks.size());
  return New;
}

void Interpreter::runUnreached(uint32_t Function) {
  Frame Root = frame(Function, 0);
  for (uint32_t Block = 0; Block < Root.Reached.size(); ++Block)
    Root.Reached[Block] = Known.isReached(Function, Block);
  Stack.push_back(&Root);
  for (const auto &[Position, Block] : llvm::enumerate(Root.Flow.Order)) {
    if (Root.Reached[Block])
      continue;
    Root.Finished = Root.Reached;
    Root.Waiting[Position].emplace_back();
    runBlocks(Root, Position, Root.Waiting.size());
  }
  OpenCL.Status.excuseStored();
  OpenCL.finish();
}

void Interpreter::runBlocks(Frame &In, uint32_t From, uint32_t To) {
  for (uint32_t Position = From; Position < To; ++Position) {
    const uint32_t LoopEnd = In.Flow.LoopEnd[Position];
    if (!LoopEnd || (In.Loop && In.Loop->Head == Position)) {
      runBlock(In, Position);
      continue;
    }
    // A jump into the body of a loop comes round to its head like any other path.
    if (In.Waiting[Position].empty() &&
        llvm::any_of(llvm::ArrayRef(In.Waiting).slice(Position, LoopEnd - Position),
                     [](const Streams &Each) { return !Each.empty(); }))
      runBlocks(In, Position + 1, LoopEnd);
    for (Paths &Entry : std::exchange(In.Waiting[Position], {}))
      runLoop(In, Position, std::move(Entry));
    Position = LoopEnd - 1;
  }
}

void Interpreter::runBlock(Frame &In, uint32_t Position) {
  if (In.Waiting[Position].empty())
    return;
  Streams Current = std::exchange(In.Waiting[Position], {});
  const uint32_t Index = In.Flow.Order[Position];
  const ir::Block &B = In.F.Blocks[Index];
  const auto IsApi = [](const ir::Instruction &I) { return I.Does == Opcode::Api; };
  In.Running = &B;
  const bool IsNew = !In.Reached[Index];
  if (IsNew) {
    if (Report.Muted)
      MetNewCall |= llvm::any_of(B.Code, IsApi);
    else
      In.Reached[Index] = llvm::any_of(Current, [](const Paths &P) { return !P.Failed; });
  }
  for (size_t From = 0; !Current.empty();) {
    size_t To = From;
    while (To < B.Code.size() && B.Code[To].Does != Opcode::Done)
      ++To;
    for (Paths &State : std::exchange(Current, {})) {
      M.Now = std::move(State);
      runStatement(In, B, From, To, {}, Current);
    }
    From = To + 1;
    // What follows a call that never returns is left to `runUnreached`, which goes on after it.
    if (IsNew && From < B.Code.size() &&
        llvm::all_of(
            Current, [](const Paths &P) { return P.Failed; }) &&
        llvm::any_of(llvm::drop_begin(B.Code, From), IsApi)) {
      if (In.Finished.empty())
        In.Reached[Index] = false;
      else if (In.Reached[Index])
        Current.emplace_back();
    }
  }
}

/// Runs the current paths to the end of a statement. The last statement of a block sends them on;
/// any other leaves them in `After`.
void Interpreter::runStatement(Frame &In, const ir::Block &B, size_t From, size_t To,
                               Registers Values, Streams &After) {
  const llvm::SaveAndRestore Active(In.Current, &Values);
  const llvm::SaveAndRestore Running(M.Statement, B.Code.data() + From);
  (M.Now.Failed ? FailureSteps : Steps) += To - From + 1 + std::exchange(Host.Work, 0);
  if (M.Now.Failed && FailureSteps > limits::FailureSteps)
    return M.exceed(Budget::FailurePaths);

  for (size_t At = From; At < To; ++At) {
    const ir::Instruction &I = B.Code[At];
    V.Running = &I;
    llvm::SmallVector<Value, 12> Operands;
    if (I.Does != Opcode::End)
      for (const ir::Operand Op : I.Operands)
        Operands.push_back(evaluate(In, Op));
    const auto Keep = [&](Value Result) {
      Host.releaseDropped();
      Report.flush();
      if (I.Result == ir::NoIndex)
        return;
      Values.resize(std::max<size_t>(Values.size(), I.Result + 1), Unknown);
      Values[I.Result] = Result;
    };
    for (const auto &[Given, Address] : llvm::zip(I.Arguments, Operands))
      if (Given.Field && V.isTerm(Address))
        learn(Given.Field, Host.load(Address, Given.Pointee));
    if (I.calls()) {
      std::vector<Outcome> Outcomes = call(In, I, Operands);
      if (Outcomes.empty())
        return;
      for (Outcome &Each : Outcomes) {
        M.Now = std::move(Each.State);
        Keep(Each.Result);
        if (I.HasStatus && I.Result == ir::NoIndex)
          OpenCL.Status.drop(I, Each.Result, site(In, I.Where));
        if (&Each != &Outcomes.back()) {
          const std::vector<Sym> Suspects = Host.Suspects;
          runStatement(In, B, At + 1, To, Values, After);
          Host.Suspects = Suspects;
        }
      }
    } else if (I.Does != Opcode::Api) {
      Keep(execute(In, I, Operands));
    } else if (const std::optional<Value> Result = OpenCL.call(I, Operands, site(In, I.Where))) {
      Keep(*Result);
      if (!Report.Muted && !In.F.IsLibrary && I.From != ir::Origin::Implicit)
        Checked.insert(&I);
    } else {
      return;
    }
  }

  const bool Last = To == B.Code.size();
  const Value Condition = Last && B.Ends == ir::Block::Branch ? evaluate(In, B.Condition) : Unknown;
  Values.clear();
  if (Last && B.Ends == ir::Block::Stop)
    return;
  if (M.Now.Failed)
    FailureSteps += Host.Suspects.size();
  if (To > 0)
    endStatement(In, B.Code[To - 1]);
  if (Last)
    leaveBlock(In, B, Condition);
  else
    add(After, std::move(M.Now));
}

void Interpreter::endStatement(Frame &In, const ir::Instruction &Last) {
  if (!seeksLosses())
    Host.Suspects.clear();
  if (Host.Suspects.empty())
    return;
  const auto InUse = [&](Sym Id) {
    bool Found = false;
    for (const Frame *Outer : Stack)
      if (Outer->Current)
        for (const Value Held : *Outer->Current)
          V.forEachBase(Held, [&](Sym Base) { Found |= Base == Id; });
    return Found;
  };
  OpenCL.sweep([&] { return site(In, Last.Where); }, isExiting(In, Last), InUse);
  Report.flush();
}

void Interpreter::leaveBlock(Frame &In, const ir::Block &B, Value Condition) {
  if (B.Ends == ir::Block::Return)
    return leaveFunction(In);
  if (B.Ends == ir::Block::Jump)
    return send(In, B.Successors[0], std::move(M.Now));

  const Guard Holds = V.truth(M.settle(Condition));
  OpenCL.Status.branch(Condition, !V.isTerm(Condition) && ir::asserts(M.Program, In.F, B),
                       [&] { return site(In, B.Where); });
  if (!M.Now.Failed) {
    forkFailures(In, B, Condition, Holds);
    expectFailure(In, B, Condition, Holds);
  }
  const bool Then = M.G.meet(M.Now.Condition, Holds), Else = !M.proves(Holds);
  const auto Leaves = [&](uint32_t Block) { return !In.Loop->holds(In.Flow.Position[Block]); };
  if (In.Loop && Then != Else && LastDistance && llvm::any_of(B.Successors, Leaves) &&
      !In.Loop->Distance)
    In.Loop->Distance = LastDistance;
  LastDistance.reset();
  if (In.Loop && !M.Now.Failed && llvm::any_of(B.Successors, Leaves) && !V.asOutcome(Condition))
    (Then == Else ? In.Loop->Undecided : In.Loop->Decided) = true;

  if (Then && Else) {
    if (In.Loop && In.Loop->IsFirst && &B == &In.F.Blocks[In.Flow.Order[In.Loop->Head]] &&
        Leaves(B.Successors[1]) && !M.Now.Failed && !Report.Muted)
      M.EmptyLoops.push_back(M.G.negate(Holds));
    Paths Both = M.Now;
    M.assume(Holds);
    if (In.Loop && Report.Muted)
      findCounter(In, B);
    send(In, B.Successors[0], std::exchange(M.Now, std::move(Both)));
    M.assume(M.G.negate(Holds));
  }
  send(In, B.Successors[Else ? 1 : 0], std::move(M.Now));
}

/// A call is taken to succeed until the program tests it. Then a stream of paths on which it
/// failed takes the other branch.
void Interpreter::forkFailures(Frame &In, const ir::Block &B, Value Condition, Guard Holds) {
  for (const Alternative &A : V.alternatives(Condition)) {
    const std::optional<Values::Outcome> Tested = V.asOutcome(A.Is);
    if (!Tested)
      continue;
    const Guard Here = M.G.both(M.Now.Condition, A.When);
    const Guard Possible = M.G.both(Here, OpenCL.untested(Tested->Call));
    const Guard IfFailed = V.truth(Tested->IfFailed);
    if (IfFailed <= Always)
      OpenCL.untested(Tested->Call) =
          M.G.implies(OpenCL.untested(Tested->Call), Here)
              ? Never
              : M.G.negate(M.gather(M.G.negate(OpenCL.untested(Tested->Call)), Here, Always));
    const Guard Turns[] = {M.G.without(IfFailed, Holds), M.G.without(Holds, IfFailed)};
    for (const auto &[Successor, Turn] : llvm::zip_equal(B.Successors, Turns))
      if (const Guard When = M.G.both(Possible, Turn); When != Never && !Report.Muted) {
        if (ir::onlyComplains(In.F.Blocks[Successor], B))
          OpenCL.ignore(Tested->Call);
        send(In, Successor, {M.Now.Cells, When, Tested->Call});
      }
  }
}

/// Where the program wants a call to fail, its success is the path that has gone wrong.
void Interpreter::expectFailure(const Frame &In, const ir::Block &B, Value Condition, Guard Holds) {
  const std::optional<Values::Outcome> Tested = V.asOutcome(Condition);
  if (Tested && Holds <= Always && OpenCL.record(Tested->Call).Code &&
      ir::givesError(In.F, In.F.Blocks[B.Successors[Holds == Never]],
                     In.F.Blocks[B.Successors[Holds == Always]])) {
    OpenCL.Status.expectFailure(Tested->Call);
    M.Now.Failed = Tested->Call;
  }
}

void Interpreter::send(Frame &In, uint32_t Block, Paths State) {
  const uint32_t Position = In.Flow.Position[Block];
  if (In.Loop && !In.Loop->holds(Position))
    return void(In.Loop->Exits.emplace_back(Block, std::move(State)));
  // Another iteration after a failure is the program carrying on.
  if (In.Loop && Position == In.Loop->Head && State.Failed != In.Loop->Failed)
    return;
  if (!In.Finished.empty() && In.Finished[Block])
    return;
  if (In.F.Blocks[Block].Ends != ir::Block::Return || !In.F.Blocks[Block].Code.empty())
    return add(In.Waiting[Position], std::move(State));
  // Returns are not merged here, so that a function's failures do not blur its success.
  std::swap(M.Now, State);
  leaveFunction(In);
  M.Now = std::move(State);
}

void Interpreter::mergeInto(Paths &Target, const Paths &State) {
  std::swap(M.Now, Target);
  M.merge(State);
  Host.releaseDropped();
  std::swap(M.Now, Target);
}

void Interpreter::add(Streams &To, Paths State) {
  for (Paths &Each : To)
    if (Each.Failed == State.Failed)
      return mergeInto(Each, State);
  To.push_back(std::move(State));
}

} // namespace cllint::engine
