// Calls: followed in context where they can matter, and summarised where not.
#include "engine/run/Interpreter.h"

#include "engine/core/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::engine {

std::optional<uint32_t> Interpreter::resolve(const ir::Instruction &I,
                                             llvm::ArrayRef<Value> Operands) {
  const auto Only = [&](Value Among, Symbol::Kind Is) -> std::optional<uint32_t> {
    const Symbol &Base = V.symbol(V.baseOf(M.settle(Among)));
    return Base.Is == Is ? std::optional(Base.Index) : std::nullopt;
  };
  const std::optional<uint32_t> Named = Only(Operands[0], Symbol::Function);
  if (I.Does == ir::Opcode::Call)
    return Named;
  const Value Type =
      M.evaluate([&] { return Host.load(M.pick(Operands[1 + I.Amount]), {ir::Type::Pointer}); });
  if (const std::optional<uint32_t> Class = Only(Type, Symbol::Class))
    for (const auto &[Method, Overrider] : M.Program.Classes[*Class].Overriders)
      if (Named && Method == M.Program.Functions[*Named].Key)
        return Overrider;
  return std::nullopt;
}

bool Interpreter::isWorthFollowing(uint32_t Callee, llvm::ArrayRef<Value> Arguments) {
  const ir::Function &F = M.Program.Functions[Callee];
  const ir::Reach &Reach = Known.Graph.Functions[Callee];
  if (F.Blocks.empty() || Arguments.size() < F.Parameters ||
      llvm::any_of(Stack, [&](const Frame *Outer) { return Outer->Index == Callee; }))
    return false;
  if (Stack.size() >= limits::CallDepth || Steps > Most.WithCalls) {
    M.exceed(Steps > Most.WithCalls ? Budget::Steps : Budget::CallDepth);
    return F.IsLibrary && Stack.size() < limits::CallDepth;
  }
  // The rest of the root has the budget that it would have had, and so the cost.
  if (const auto Cost = Known.TooCostly.find(Callee); Cost != Known.TooCostly.end()) {
    M.G.spare(Cost->second);
    return false;
  }
  if (Reach.CallsOpenCL || Reach.Weight <= limits::LightFunction)
    return true;
  bool Interesting = false;
  for (const Value Argument : Arguments)
    V.forEachBase(Argument, [&](Sym Base) {
      const Region *Storage = Host.findRegion(Base);
      Interesting |= OpenCL.watches(V.of(Base)) || (Storage && Storage->HoldsTracked);
    });
  return Interesting && Reach.Weight <= limits::InterestingFunction;
}

/// On the way from a failed call to the program's end, a function of the status only puts it into
/// words, with a branch for each error.
bool Interpreter::onlyWordsError(const Frame &In, uint32_t Callee,
                                 llvm::ArrayRef<Value> Arguments) const {
  const ir::Reach &Reach = Known.Graph.Functions[Callee];
  if (In.Running->Ends != ir::Block::Stop || Reach.CallsOpenCL || Reach.CallsUnseen ||
      Arguments.size() != 1)
    return false;
  const std::optional<Values::Outcome> Status = V.asOutcome(Arguments.front());
  return Status && Status->Call == M.Now.Failed && V.asConstant(Status->IfSucceeded) &&
         M.Program.Functions[Callee].Result != ir::NoIndex;
}

Interpreter::Allowance Interpreter::allowanceFor(uint32_t Callee) const {
  if (!Known.Graph.Functions[Callee].onlySetsUp())
    return Most;
  return {std::min(Most.WithCalls, Steps + limits::SetUpSteps),
          std::min(Most.WithLoops, Steps + limits::SetUpSteps)};
}

bool Interpreter::fitsItsAllowance(uint32_t Function) {
  Most = allowanceFor(Function);
  runFromEntry(Function);
  return Steps <= Most.WithCalls;
}

std::vector<Interpreter::Outcome> Interpreter::call(Frame &In, const ir::Instruction &I,
                                                    llvm::ArrayRef<Value> Operands) {
  const std::optional<uint32_t> Callee = resolve(I, Operands);
  const llvm::ArrayRef<Value> Arguments = Operands.drop_front();
  for (const auto &[Given, Argument] : llvm::zip_equal(I.Arguments, Arguments))
    if (Given.Form == ir::Argument::Status)
      OpenCL.Status.pass(Argument, [&] { return site(In, I.Where); });
  std::vector<Outcome> Outcomes;
  if (M.Now.Failed && Callee && onlyWordsError(In, *Callee, Arguments)) {
    Outcomes.push_back({std::move(M.Now), 0, V.fresh(Symbol::Guess, I.Ty)});
    return Outcomes;
  }
  if (Callee && isWorthFollowing(*Callee, Arguments)) {
    const size_t Outer = OpenCL.Passed.size();
    for (const auto &[Given, Argument] : llvm::zip_equal(I.Arguments, Arguments))
      if (Given.Pointee.Size && (Given.Extent || V.baseOf(Argument)))
        OpenCL.Passed.emplace_back(Argument, &Given);
    const llvm::SaveAndRestore Allowed(Most, allowanceFor(*Callee));
    Outcomes = follow(*Callee, Arguments, site(In, I.Where));
    OpenCL.Passed.resize(Outer);
    return Outcomes;
  }
  const bool MayTest = !Callee || M.Program.Functions[*Callee].Effects == ir::Function::Unseen;
  for (const Value Argument : Arguments) {
    OpenCL.Status.show(Argument, MayTest && I.From == ir::Origin::Direct,
                       [&] { return site(In, I.Where); });
    if (MayTest)
      Texts.pass(Argument);
  }
  if (M.Now.Failed)
    OpenCL.Status.complain();
  if (const std::optional<Value> Result = summarize(Callee, I, Arguments))
    Outcomes.push_back({std::move(M.Now), 0, *Result});
  return Outcomes;
}

std::vector<Interpreter::Outcome>
Interpreter::follow(uint32_t Callee, llvm::ArrayRef<Value> Arguments, SiteId From) {
  Frame Inner = frame(Callee, From);
  for (uint32_t I = 0; I < Inner.F.Parameters; ++I)
    Host.store(V.of(local(Inner, I)), Arguments[I], Inner.F.Locals[I].Ty, 0,
               [&] { return site(Inner, Inner.F.Where); });
  const llvm::ArrayRef<Value> Extra = Arguments.drop_front(Inner.F.Parameters);
  const Sym Words = Inner.F.Variadic == ir::NoIndex ? 0 : Host.addPlace(Symbol::Heap);
  if (Words) {
    Host.overwrite(V.of(Words), Unknown);
    Host.store(V.of(local(Inner, Inner.F.Variadic)), V.of(Words), {ir::Type::Pointer}, 0,
               [] { return 0; });
  }
  for (const auto &[Index, Each] : llvm::enumerate(Extra)) {
    OpenCL.Status.handOn(Each);
    if (Words)
      Host.store(V.add(V.of(Words), 8 * Index), Each, {ir::Type::Pointer}, 0,
                 [&] { return site(Inner, Inner.F.Where); });
  }

  // What the caller's statement has put at risk is judged when that statement ends.
  const std::vector<Sym> Suspects = std::exchange(Host.Suspects, {});
  Stack.push_back(&Inner);
  const uint32_t Entry = Inner.Flow.Position.front();
  Inner.Waiting[Entry].push_back(std::move(M.Now));
  runBlocks(Inner, Entry, Inner.Waiting.size());
  Stack.pop_back();
  llvm::append_range(Host.Suspects, Suspects);

  for (Outcome &Each : Inner.Outcomes) {
    M.Now = std::move(Each.State);
    if (const uint32_t Result = Inner.F.Result; Result != ir::NoIndex)
      Each.Result = Host.load(V.of(local(Inner, Result)), Inner.F.Locals[Result].Ty);
    endLocals(Inner);
    Host.end(Words);
    Each.State = std::move(M.Now);
  }
  return std::move(Inner.Outcomes);
}

void Interpreter::endLocals(const Frame &In) {
  for (const Sym Each : Locals[In.Index])
    if (Each)
      Host.end(Each);
}

void Interpreter::leaveFunction(Frame &In) {
  const uint32_t Slot = In.F.Result;
  const Value Result =
      Slot == ir::NoIndex ? Unknown : Host.stored(V.of(local(In, Slot)), In.F.Locals[Slot].Ty);
  if (Stack.size() == 1) {
    OpenCL.Status.handOn(Result);
    if (!seeksLosses())
      return;
    Host.escape(Result, Escape::Shared);
    if (In.F.IsMain)
      OpenCL.exit(site(In, In.F.End));
    else
      OpenCL.handOver(Result);
    return;
  }
  int Class = 0;
  if (Known.Graph.Functions[In.Index].CallsOpenCL && !M.Now.Failed && Stack.size() < 8)
    if (const std::optional<int64_t> Number = V.asConstant(M.settle(Result)))
      Class = *Number ? 2 : 1;
  for (Outcome &Each : In.Outcomes)
    if (Each.State.Failed == M.Now.Failed && Each.Class == Class)
      return mergeInto(Each.State, std::exchange(M.Now, {}));
  In.Outcomes.push_back({std::move(M.Now), Class, Unknown});
}

Value Interpreter::allocateLike(const ir::Function &Allocator, llvm::ArrayRef<Value> Arguments) {
  Value Bytes = V.constant(1);
  for (const uint32_t Position : Allocator.SizedBy)
    Bytes = V.compute(ir::Operator::Multiply, Bytes, M.settle(Arguments[Position]), {});
  const Value Block = allocate(Bytes, Unknown);
  // It may come zeroed.
  Host.overwrite(Block, Unknown);
  return Block;
}

std::optional<Value> Interpreter::summarize(std::optional<uint32_t> Callee,
                                            const ir::Instruction &I,
                                            llvm::ArrayRef<Value> Arguments) {
  const ir::Function *F = Callee ? &M.Program.Functions[*Callee] : nullptr;
  const bool ByModel = !F && I.From == ir::Origin::Implicit;
  const ir::Function::Trust Effects = F         ? F->Effects
                                      : ByModel ? ir::Function::Arguments
                                                : ir::Function::Unseen;
  // After a failure, it may be the program's way of exiting.
  if (Effects == ir::Function::Unseen && M.Now.Failed) {
    OpenCL.Status.fade();
    return std::nullopt;
  }
  const bool Disturbs =
      Effects == ir::Function::Unseen && (!F || Known.Graph.Functions[*Callee].CallsUnseen);
  // The object may start before the base class that the call was made on.
  if (I.Does == ir::Opcode::Dispatch)
    V.forEachBase(Arguments[I.Amount], [&](Sym Base) { Host.escape(V.of(Base), Escape::Kept); });

  uint64_t Origin = mixOrigin(UINT32_MAX, Callee.value_or(ir::NoIndex));
  for (const auto &[Given, Argument] : llvm::zip_equal(I.Arguments, Arguments)) {
    if (const std::optional<int64_t> Number = V.asConstant(Argument))
      Origin = mixOrigin(Origin, *Number);
    else if (V.symbol(V.baseOf(Argument)).Is == Symbol::Literal ||
             (Effects == ir::Function::Harmless && V.baseOf(Argument) && !V.isGuess(Argument)))
      Origin = mixOrigin(Origin, Argument);
    else if (Effects != ir::Function::Harmless &&
             !(Callee && Known.Borrowers.contains(*Callee) && OpenCL.lendMapping(Argument)))
      Host.escape(Argument, Disturbs ? Escape::Kept : Escape::Used,
                  Given.Extent ? V.constant(Given.Extent) : Unknown, Given.ReadOnly);
  }
  if (F)
    for (const unsigned Global : Known.Graph.Functions[*Callee].Globals)
      if (!Disturbs || !Known.Graph.Exposed[Global])
        Host.escape(V.of(Host.named(Symbol::Global, Global)), Escape::Used);
  if (Disturbs)
    Host.disturbWorld();
  if (Disturbs || (F && Known.Graph.Functions[*Callee].CallsOpenCL))
    OpenCL.disturb();
  if (I.Result == ir::NoIndex || ByModel)
    return Unknown;
  if (F && F->Blocks.empty() && !F->SizedBy.empty() &&
      std::ranges::max(F->SizedBy) < Arguments.size())
    return allocateLike(*F, Arguments);
  // What is made of a status is as good as the status, which a test then no longer ties to its
  // call.
  const bool OfStatus = llvm::any_of(
      Arguments, [&](Value Each) { return V.asOutcome(Each) && V.asConstant(V.settle(Each, 0)); });
  const Value Result = V.fresh(OfStatus ? Symbol::Guess : Symbol::Result, I.Ty, Origin);
  if (const Sym Base = V.baseOf(Result); Base && Effects != ir::Function::Harmless)
    Host.expose(Base);
  return Result;
}

} // namespace cllint::engine
