#include "interpreter/UnseenCalls.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::interpreter {

using opencl::Status;

namespace {

/// True if the branch that the block is in goes on to a `return`, a `goto` or a `continue`.
bool leadsToJump(const Frame &In, uint32_t Block) {
  llvm::SmallDenseMap<uint32_t, uint32_t, 8> Entered;
  for (llvm::SmallVector<uint32_t, 8> Waiting{Block}; !Waiting.empty();) {
    const ir::Block &B = In.F.Blocks[Waiting.pop_back_val()];
    if (B.Is != ir::Block::Plain)
      return true;
    for (const uint32_t Next : B.Successors)
      if (Next != Block && ++Entered[Next] == In.Flow.Entries[Next] && !In.Reached[Next])
        Waiting.push_back(Next);
  }
  return false;
}

} // namespace

/// On an error path, an unseen call may be the program's way of exiting, unless the code that
/// deals with the error goes on after it.
bool UnseenCalls::isShownToReturn() const {
  return llvm::any_of(R.Stack, [](const Frame *Each) {
    const uint32_t Block = Each->Running - Each->F.Blocks.data();
    return !Each->Reached[Block] && leadsToJump(*Each, Block);
  });
}

UnseenCalls::Extent UnseenCalls::extentOf(const Frame &In, const ir::Instruction &I,
                                          const ir::Function *F, llvm::ArrayRef<Value> Arguments) {
  if (I.Does == ir::Opcode::Dispatch || I.Operands[0].Is == ir::Operand::Register)
    return Extent::Tables;
  if (Arguments.empty() && !I.Ty.isAddress())
    return Extent::Globals;
  const auto IsSentence = [&](Value Argument) {
    const std::optional<Text> Passed =
        V.isTerm(Argument) ? R.Texts.passedAs(Argument) : std::nullopt;
    return Passed && llvm::any_of(Passed->Pieces, [](const Piece &Each) {
             return Each.Content.find_first_of(" %\n") != std::string::npos;
           });
  };
  bool Tells = false, HasStatus = false, IsPlain = true;
  for (const auto &[Position, Given, Argument] : llvm::enumerate(I.Arguments, Arguments)) {
    const bool IsText = Given.Pointee.Size == 1 && Given.ReadOnly;
    Tells |= IsText;
    HasStatus |= Given.Form == ir::Argument::Status;
    V.forEachOutcome(Argument,
                     [&](const Values::Outcome &O) { HasStatus |= !V.baseOf(O.IfSucceeded); });
    bool HasPointers = false;
    V.forEachBase(Argument, [&](Sym Base) {
      // The temporary that collects a message, as in `Log(ERROR) << ...`.
      const Region *Storage = Host.findRegion(Base);
      const bool IsMessage = F && F->Is != ir::Function::Free && Position == I.ThisPosition &&
                             V.symbol(Base).Is == Symbol::Local && !Storage->Name &&
                             !Storage->HoldsTracked;
      if (IsText || IsMessage || (V.isTerm(Argument) && R.Texts.passedAs(Argument)) ||
          V.symbol(Base).Is == Symbol::Literal) {
        Tells = true;
        return;
      }
      IsPlain = false;
      HasPointers |=
          !V.symbol(Base).HandleTag && (!Given.Pointee.Size || Given.Pointee.isAddress());
    });
    if (HasPointers)
      return Extent::Tables;
  }
  // What a header declares beside its globals may work on them, and be given the name of a kernel
  // or a file for that.
  const bool MayNameGlobals = F && F->Declared.File != In.F.Where.File &&
                              Program.Graph.SharingFiles.contains(F->Declared.File) && !HasStatus &&
                              llvm::none_of(Arguments, IsSentence);
  return (Tells || HasStatus) && IsPlain && !MayNameGlobals ? Extent::Reports : Extent::Exposed;
}

/// Gives a hash of the callee and its constant arguments. Results with equal hashes may be equal.
uint64_t UnseenCalls::passArguments(const ir::Instruction &I, std::optional<uint32_t> Callee,
                                    llvm::ArrayRef<Value> Arguments, Escape How, bool IsHarmless) {
  // The object may start before the base class that the call was made on.
  if (I.Does == ir::Opcode::Dispatch)
    V.forEachBase(Arguments[I.ThisPosition],
                  [&](Sym Base) { Host.escape(V.of(Base), Escape::Kept); });
  const bool Borrows = Callee && Program.Borrowers.contains(*Callee);
  uint64_t Origin = mixOrigin(UINT32_MAX, Callee.value_or(ir::NoIndex));
  for (const auto &[Given, Argument] : llvm::zip_equal(I.Arguments, Arguments)) {
    if (const std::optional<int64_t> Number = V.asConstant(Argument))
      Origin = mixOrigin(Origin, *Number);
    else if (const uint64_t Read = V.symbol(V.baseOf(Argument)).Origin; Read && IsHarmless)
      // Two reads of one field may give the same pointer, whatever has run in between.
      Origin = mixOrigin(mixOrigin(Origin, Read), V.constantPart(Argument));
    else if (V.symbol(V.baseOf(Argument)).Is == Symbol::Literal ||
             (IsHarmless && V.baseOf(Argument) && !V.isGuess(Argument)))
      Origin = mixOrigin(Origin, Argument);
    else if (!IsHarmless && !(Borrows && OpenCL.Mappings.lend(Argument)))
      Host.escape(Argument, How, Given.Extent ? V.constant(Given.Extent) : Unknown, Given.ReadOnly);
  }
  return Origin;
}

Value UnseenCalls::allocateLike(const ir::Function &Allocator, llvm::ArrayRef<Value> Arguments) {
  Value Bytes = V.constant(1);
  for (const uint32_t Position : Allocator.SizedBy)
    Bytes = V.compute(ir::Operator::Multiply, Bytes, M.settle(Arguments[Position]), {});
  const Sym Block = Host.addPlace(Symbol::Heap);
  Host.region(Block).Size = Bytes;
  // It may come zeroed.
  Host.overwrite(V.of(Block), Unknown);
  return V.of(Block);
}

/// Gives the kernel if it is the call's result.
std::optional<Value> UnseenCalls::loadKernel(const Frame &In, const ir::Instruction &I,
                                             llvm::ArrayRef<Value> Arguments) {
  const auto Output = llvm::find_if(I.Arguments, [](const ir::Argument &Each) {
    return Each.Form == ir::Argument::AddressOf && Each.Pointee.Object == api::ObjectKind::Kernel;
  });
  const bool HasOutput = Output != I.Arguments.end();
  const Value Kernel =
      HasOutput || (I.Result != ir::NoIndex && I.Ty.mayHold(api::ObjectKind::Kernel))
          ? OpenCL.Programs.loadedKernel(Arguments, [&] { return site(In, I.Where); })
          : Unknown;
  if (Kernel != Unknown && HasOutput)
    Host.store(M.settle(Arguments[Output - I.Arguments.begin()]), Kernel, Output->Pointee, 0,
               [&] { return site(In, I.Where); });
  return Kernel == Unknown || HasOutput ? std::nullopt : std::optional(Kernel);
}

std::optional<Value> UnseenCalls::run(const Frame &In, const ir::Instruction &I,
                                      std::optional<uint32_t> Callee,
                                      llvm::ArrayRef<Value> Arguments) {
  const ir::Function *F = Callee ? &M.Program.Functions[*Callee] : nullptr;
  const bool ByModel = !F && I.From == ir::Origin::Implicit;
  const ir::Function::Trust Effects = F         ? F->Effects
                                      : ByModel ? ir::Function::Arguments
                                                : ir::Function::Unseen;
  const bool MayTest = !F || Effects == ir::Function::Unseen;
  for (const Value Argument : Arguments) {
    OpenCL.Statuses.show(Argument, MayTest && I.From == ir::Origin::Direct,
                         [&] { return site(In, I.Where); });
    if (MayTest)
      OpenCL.Programs.notePassed(Argument);
  }
  if (mode().onlyCleansUp()) {
    OpenCL.Statuses.react(mode().failedCall(), Status::Complains);
    if (Effects == ir::Function::Unseen && !isShownToReturn()) {
      OpenCL.Statuses.react(mode().failedCall(), Status::Unfollowed);
      return std::nullopt;
    }
  }

  if (I.Does == ir::Opcode::Dispatch && !OpenCL.Stack.Loops.empty() && !Report.isMuted()) {
    const Value Object = Arguments[I.ThisPosition];
    if (std::exchange(Receivers[site(In, I.Where)], Object) == Object && V.baseOf(Object))
      Repeated.insert(I.Operands[0].Index);
  }

  const bool IsForeign = Effects == ir::Function::Unseen && (!F || reachOf(*Callee).CallsUnseen);
  const Extent Reaches = !IsForeign ? Extent::None
                         : F && !F->Blocks.empty() && reachOf(*Callee).CallsOpenCL
                             ? Extent::Tables
                             : extentOf(In, I, F, Arguments);
  const bool Disturbs = Reaches >= Extent::Exposed;
  if (mode().failedCall() && Effects == ir::Function::Unseen && Reaches != Extent::Reports)
    OpenCL.Statuses.react(mode().failedCall(), Status::Recovers);
  const bool IsHarmless = Effects == ir::Function::Harmless;
  const uint64_t Origin =
      passArguments(I, Callee, Arguments, Disturbs ? Escape::Kept : Escape::Used, IsHarmless);
  // A wrapper of a retain function is given the handle and nothing else.
  if (IsForeign && Arguments.size() == 1)
    V.forEachBase(Arguments.front(), [&](Sym Base) { OpenCL.References.takeAsRetained(Base); });
  if (F)
    for (const unsigned Global : reachOf(*Callee).Globals)
      if (!Disturbs || !Program.Graph.Exposed[Global])
        Host.escape(V.of(Host.named(Symbol::Global, Global)), Escape::Used);
  if (Reaches >= Extent::Tables)
    Host.escapeGlobals(Reaches == Extent::Tables ? Program.Graph.BehindTables
                                                 : Program.Graph.Nameable);
  if (IsForeign) {
    Host.noteUnseenCode();
    OpenCL.Checks.raise<&opencl::Check::onUnseenCall>(M.text(F ? F->Name : 0),
                                                      [&] { return site(In, I.Where); });
  }
  if (Disturbs)
    Host.disturbWorld();
  if (Disturbs || (F && reachOf(*Callee).CallsOpenCL))
    OpenCL.Commands.disturb();

  if (const std::optional<Value> Kernel = IsForeign ? loadKernel(In, I, Arguments) : std::nullopt)
    return Kernel;
  if (I.Result == ir::NoIndex || ByModel)
    return Unknown;
  if (F && F->Blocks.empty() && !F->SizedBy.empty() &&
      std::ranges::max(F->SizedBy) < Arguments.size())
    return allocateLike(*F, Arguments);
  // A function of a status, such as `is_ok(err)`, is tied to the call in a way that is not known.
  const bool OfStatus = llvm::any_of(
      Arguments, [&](Value Each) { return V.asOutcome(Each) && V.asConstant(V.succeeded(Each)); });
  // An expression that did not parse may have been any function of its operands, even a constant.
  const bool IsDamaged = !F && llvm::is_contained(Arguments, Unknown);
  // A loop's own test is there to give another answer some time.
  const bool TestsAgain = In.Loop && !In.Loop->IsFirst && In.Running == &In.blockAt(In.Loop->Head);
  const Value Result = V.fresh(OfStatus || IsDamaged ? Symbol::Guess : Symbol::Result, I.Ty,
                               TestsAgain ? 0 : Origin);
  if (const Sym Base = V.baseOf(Result); Base && !IsHarmless)
    Host.expose(Base);
  return Result;
}

} // namespace cllint::interpreter
