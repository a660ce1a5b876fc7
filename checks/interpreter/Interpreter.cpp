#include "interpreter/Interpreter.h"

#include "assumptions/ErrorHandling.h"
#include "assumptions/Intent.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::interpreter {
namespace {

using ir::Opcode;

bool isApi(const ir::Instruction &I) { return I.Does == Opcode::Api; }

bool hasNormal(const Streams &Among) {
  return llvm::any_of(Among, [](const Paths &Each) { return Each.Mode.isNormal(); });
}

/// An object in one of main's variables, made outside any loop, lives until the program exits.
bool isExiting(const Frame &In, const ir::Instruction &I) {
  return In.F.IsMain && !In.Loop &&
         (I.Does == Opcode::End || (I.Does == Opcode::Free && I.From == ir::Origin::Implicit));
}

} // namespace

void Interpreter::runFromEntry(uint32_t Function, const opencl::Registration *AsCallback) {
  const ir::Function &F = M.Program.Functions[Function];
  llvm::SmallVector<Value, 8> Arguments;
  for (uint32_t I = 0; I < F.Parameters; ++I)
    Arguments.push_back(V.fresh(Symbol::Input, F.Locals[I].Ty, 0, true));
  if (AsCallback && !Arguments.empty()) {
    if (AsCallback->UserData)
      Arguments.back() = V.constant(*AsCallback->UserData);
    if (AsCallback->IsDestructor)
      OpenCL.Stack.Destroyed = Arguments.front();
  }
  if (R.Given.Known.TooCostly.contains(Function))
    R.Most = Policy.allowanceFor(Function);
  if (Trace)
    Trace->enter(F, Arguments);
  follow(Function, Arguments, NoSite);
  OpenCL.finish();
}

void Interpreter::runCallback(uint32_t Function, const opencl::Registration &Registered) {
  OpenCL.Stack.Callback = M.site(Registered.Where.Where, NoSite, Registered.Where.In);
  runFromEntry(Function, &Registered);
}

void Interpreter::runUnreached(uint32_t Function) {
  Frame Outermost = frame(Function, NoSite);
  for (uint32_t Block = 0; Block < Outermost.Reached.size(); ++Block)
    Outermost.Reached[Block] = R.Given.Known.isReached(Function, Block);
  R.Stack.push_back(&Outermost);
  for (const auto &[Position, Block] : llvm::enumerate(Outermost.Flow.Order)) {
    if (Outermost.Reached[Block] || Outermost.F.Blocks[Block].Is == ir::Block::Unwinds)
      continue;
    Outermost.Finished = Outermost.Reached;
    Outermost.Waiting[Position].emplace_back();
    runBlocks(Outermost, Position, Outermost.Waiting.size());
  }
  R.Stack.pop_back();
  OpenCL.finish();
}

bool Interpreter::fitsItsAllowance(uint32_t Function) {
  R.Most = Policy.allowanceFor(Function);
  runFromEntry(Function);
  return R.Steps <= R.Most.WithCalls;
}

/// A library's call counts as the user's call that led to it, unless it only counts references.
void Interpreter::noteChecked(const Frame &In, const ir::Instruction &Call) {
  if (!In.F.IsLibrary)
    return void(Checked.insert(Call.Where));
  SiteId At = In.Caller;
  while (At && OpenCL.Stack.functionAt(At).IsLibrary)
    At = M.site(At).Caller;
  if (At && !llvm::is_contained({api::Action::Retain, api::Action::Release}, Call.api().Does))
    Checked.insert(M.site(At).Where);
}

void Interpreter::noteCall(const Frame &In, const ir::Instruction &Call,
                           llvm::ArrayRef<Value> Operands) {
  if (Call.From == ir::Origin::Implicit)
    return;
  if (R.Driven && mode().isNormal() && !assumptions::cleansUp(Call.api().Does) &&
      Working.size() < limits::Cases && !llvm::is_contained(Working, M.Now.Condition))
    Working.push_back(M.Now.Condition);
  if (Report.isMuted())
    return;
  noteChecked(In, Call);
  for (const auto &[Given, Handle] : llvm::zip(Call.Arguments, Operands))
    if (const Value Each = V.succeeded(Handle);
        api::objectOf(Given.Plays) >= api::ObjectKind::Memory && !V.isChoice(Each) &&
        !V.symbol(V.baseOf(Each)).isPlace())
      for (const Frame *Outer : R.Stack)
        Uninformed.insert(Outer->Index);
}

/// True for a helper that is given a status and makes no OpenCL call: it has no status of its own.
bool Interpreter::onlyReports(const ir::Instruction &Call) const {
  const ir::Operand Callee = Call.Operands[0];
  if (Callee.Is != ir::Operand::Function || M.Program.Functions[Callee.Index].Blocks.empty() ||
      reachOf(Callee.Index).CallsOpenCL)
    return false;
  return llvm::any_of(Call.Arguments,
                      [](const ir::Argument &Each) { return Each.Form == ir::Argument::Status; });
}

Frame Interpreter::frame(uint32_t Function, SiteId Caller) {
  Frame New{Function, M.Program.Functions[Function], Program.flow(Function), Reached[Function],
            Caller};
  M.WordSize = New.F.WordSize;
  if (New.Reached.empty())
    R.Given.Read.Functions.insert(Function);
  New.Reached.resize(New.F.Blocks.size());
  New.Waiting.resize(New.F.Blocks.size());
  return New;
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
    for (Paths &Entry : take(In.Waiting[Position]))
      Looping.run(In, Position, std::move(Entry));
    Position = LoopEnd - 1;
  }
}

void Interpreter::runBlock(Frame &In, uint32_t Position) {
  if (In.Waiting[Position].empty())
    return;
  Streams Current = take(In.Waiting[Position]);
  const uint32_t Index = In.Flow.Order[Position];
  const ir::Block &B = In.F.Blocks[Index];
  In.Running = &B;
  const bool IsNew = !In.Reached[Index];
  if (IsNew && !Report.isMuted())
    In.Reached[Index] = hasNormal(Current);
  else if (IsNew && llvm::any_of(B.Code, isApi))
    Looping.noteNewCall();
  for (size_t From = 0; !Current.empty();) {
    size_t To = From;
    while (To < B.Code.size() && B.Code[To].Does != Opcode::Done)
      ++To;
    for (Paths &State : take(Current)) {
      M.Now = std::move(State);
      runStatement(In, B, From, To, {}, Current);
    }
    From = To + 1;
    // What follows a call that never returns is left to `runUnreached`, which goes on after it.
    if (IsNew && From < B.Code.size() && !hasNormal(Current) &&
        llvm::any_of(llvm::drop_begin(B.Code, From), isApi)) {
      if (In.Finished.empty())
        In.Reached[Index] = false;
      else if (In.Reached[Index])
        Current.emplace_back();
    }
  }
}

/// Counts the steps. The normal paths are never cut short; they stop following calls instead.
bool Interpreter::affordsSteps(size_t Count) {
  const bool Thrown = mode().thrownAt();
  uint64_t &Steps = mode().isNormal() ? R.Steps : Thrown ? ExceptionSteps : FailureSteps;
  Steps += Count + std::exchange(Host.Work, 0);
  if (mode().isNormal() || Steps <= (Thrown ? limits::ExceptionSteps : limits::FailureSteps))
    return true;
  M.Exceeded.add(Thrown ? Budget::Exceptions : Budget::FailurePaths);
  return false;
}

/// Ends an instruction.
void Interpreter::keep(Frame &In, const ir::Instruction &I, Value Result) {
  Host.releaseDropped();
  Report.flush();
  if (Trace)
    Trace->step(In, I, Result);
  if (I.Result == ir::NoIndex)
    return;
  In.Current->resize(std::max<size_t>(In.Current->size(), I.Result + 1), Unknown);
  (*In.Current)[I.Result] = Result;
}

/// Runs the current paths to the end of a statement. The last statement of a block sends them on;
/// any other leaves them in `After`.
void Interpreter::runStatement(Frame &In, const ir::Block &B, size_t From, size_t To,
                               Registers Values, Streams &After) {
  const llvm::SaveAndRestore Active(In.Current, &Values);
  const llvm::SaveAndRestore Running(M.Statement, B.Code.data() + From);
  if (!affordsSteps(To - From + 1))
    return;
  if (Trace && From < To)
    Trace->begin(In);

  for (size_t At = From; At < To; ++At) {
    const ir::Instruction &I = B.Code[At];
    V.Running = &I;
    llvm::SmallVector<Value, 12> Operands;
    if (I.Does != Opcode::End)
      for (const ir::Operand Op : I.Operands)
        Operands.push_back(Code.evaluate(In, Op));
    for (const auto &[Given, Address] : llvm::zip(I.Arguments, Operands))
      if (Given.Field && V.isTerm(Address))
        Code.learn(Given.Field, Host.load(Address, Given.Pointee));
    if (I.calls()) {
      std::vector<Outcome> Outcomes = call(In, I, Operands);
      std::erase_if(Outcomes, [&](Outcome &Each) {
        if (Each.Is != Outcome::Throws)
          return false;
        const llvm::SaveAndRestore Suspects(Host.Suspects);
        const llvm::SaveAndRestore Abandoned(In.Current, static_cast<Registers *>(nullptr));
        M.Now = std::move(Each.State);
        unwind(In, I);
        return true;
      });
      if (Outcomes.empty())
        return;
      // The last outcome goes on here, and each of the others in a run of its own.
      for (Outcome &Each : Outcomes) {
        M.Now = std::move(Each.State);
        keep(In, I, Each.Result);
        if (I.HasStatus && I.Result == ir::NoIndex && !onlyReports(I))
          OpenCL.Statuses.drop(I, Each.Result, site(In, I.Where));
        if (&Each != &Outcomes.back()) {
          const llvm::SaveAndRestore Suspects(Host.Suspects);
          runStatement(In, B, At + 1, To, Values, After);
        }
      }
    } else if (I.Does == Opcode::Throw) {
      Values.clear();
      return Throwing.start(In, I) ? unwind(In, I) : void();
    } else if (I.Does == Opcode::Catches) {
      keep(In, I, Throwing.match(I));
    } else if (!isApi(I)) {
      keep(In, I, Code.execute(In, I, Operands));
    } else if (const std::optional<Value> Result = OpenCL.call(I, Operands, site(In, I.Where))) {
      keep(In, I, *Result);
      noteCall(In, I, Operands);
    } else {
      return;
    }
  }

  const bool Last = To == B.Code.size();
  const Value Condition =
      Last && B.Ends == ir::Block::Branch ? Code.evaluate(In, B.Condition) : Unknown;
  Values.clear();
  if (Last && B.Ends == ir::Block::Stop)
    return;
  if (mode().failedCall())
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
    for (const Frame *Outer : R.Stack)
      if (Outer->Current)
        for (const Value Held : *Outer->Current)
          V.forEachBase(Held, [&](Sym Base) { Found |= Base == Id; });
    return Found;
  };
  OpenCL.Losses.sweep([&] { return site(In, Last.Where); }, isExiting(In, Last), InUse);
  Report.flush();
}

void Interpreter::leaveBlock(Frame &In, const ir::Block &B, Value Condition) {
  if (B.Ends == ir::Block::Return)
    return leaveFunction(In);
  if (B.Ends == ir::Block::Jump)
    return send(In, B.Successors[0], std::move(M.Now));

  const Guard Holds = V.truth(M.settle(Condition));
  OpenCL.Statuses.branch(Condition,
                         !V.isTerm(Condition) && assumptions::asserts(M.Program, In.F, B),
                         [&] { return site(In, B.Where); });
  if (mode().isNormal()) {
    Failing.fork(In, B, Condition, Holds,
                 [&](uint32_t Block, Paths Failed) { send(In, Block, std::move(Failed)); });
    Failing.expect(In, B, Condition, Holds);
  }
  Looping.noteBranch(In, B, Condition, Holds);
  const bool Else = !M.proves(Holds);
  if (Else && M.G.meet(M.Now.Condition, Holds)) {
    Paths Both = M.Now;
    M.assume(Holds);
    Looping.findCounter(In, B);
    send(In, B.Successors[0], std::exchange(M.Now, std::move(Both)));
    M.assume(M.G.negate(Holds));
  }
  send(In, B.Successors[Else ? 1 : 0], std::move(M.Now));
}

void Interpreter::send(Frame &In, uint32_t Block, Paths State) {
  const uint32_t Position = In.Flow.Position[Block];
  if (In.Loop && In.leavesLoop(Block))
    return void(In.Loop->Exits.emplace_back(Block, std::move(State)));
  // A failed path that starts another iteration is doing new work, so it is not followed.
  if (In.Loop && Position == In.Loop->Head && State.Mode != In.Loop->Mode)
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

/// A merge takes time in proportion to what differs. The many cases of a `switch` would each differ
/// from the sum of all those before, so they are merged like the digits of a counter.
void Interpreter::add(Streams &To, Paths State) {
  State.Arrivals = 1;
  for (size_t At = To.size(); At-- > 0;) {
    if (To[At].Mode != State.Mode)
      continue;
    if (To[At].Arrivals >= limits::MergedInTurn && To[At].Arrivals > State.Arrivals)
      break;
    mergeInto(To[At], State);
    To[At].Arrivals += State.Arrivals;
    if (To[At].Arrivals < limits::MergedInTurn)
      return;
    State = std::move(To[At]);
    To.erase(To.begin() + At);
  }
  To.push_back(std::move(State));
}

/// Empties the list, and gives one entry for each mode.
Streams Interpreter::take(Streams &From) {
  if (llvm::all_of(From, [](const Paths &Each) { return Each.Arrivals < limits::MergedInTurn; }))
    return std::exchange(From, {});
  Streams Merged;
  for (Paths &Each : std::exchange(From, {})) {
    // Only one that has had many arrivals is followed by another of its mode.
    Paths *Same = llvm::find_if(Merged, [&](const Paths &Earlier) {
      return Earlier.Arrivals >= limits::MergedInTurn && Earlier.Mode == Each.Mode;
    });
    if (Same == Merged.end())
      Merged.push_back(std::move(Each));
    else
      mergeInto(*Same, Each);
  }
  return Merged;
}

} // namespace cllint::interpreter
