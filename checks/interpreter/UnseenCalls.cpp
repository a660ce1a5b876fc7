#include "interpreter/UnseenCalls.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::interpreter {

using opencl::Status;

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
    // It may be the program's way of exiting.
    if (Effects == ir::Function::Unseen) {
      OpenCL.Statuses.react(mode().failedCall(), Status::Unfollowed);
      return std::nullopt;
    }
  }

  const bool Disturbs = Effects == ir::Function::Unseen && (!F || reachOf(*Callee).CallsUnseen);
  const bool IsHarmless = Effects == ir::Function::Harmless;
  const uint64_t Origin =
      passArguments(I, Callee, Arguments, Disturbs ? Escape::Kept : Escape::Used, IsHarmless);
  if (F)
    for (const unsigned Global : reachOf(*Callee).Globals)
      if (!Disturbs || !Program.Graph.Exposed[Global])
        Host.escape(V.of(Host.named(Symbol::Global, Global)), Escape::Used);
  if (Disturbs)
    Host.disturbWorld();
  if (Disturbs || (F && reachOf(*Callee).CallsOpenCL))
    OpenCL.Commands.disturb();

  if (const std::optional<Value> Kernel = Disturbs ? loadKernel(In, I, Arguments) : std::nullopt)
    return Kernel;
  if (I.Result == ir::NoIndex || ByModel)
    return Unknown;
  if (F && F->Blocks.empty() && !F->SizedBy.empty() &&
      std::ranges::max(F->SizedBy) < Arguments.size())
    return allocateLike(*F, Arguments);
  // A function of a status, such as `is_ok(err)`, is tied to the call in a way that is not known.
  const bool OfStatus = llvm::any_of(
      Arguments, [&](Value Each) { return V.asOutcome(Each) && V.asConstant(V.succeeded(Each)); });
  const Value Result = V.fresh(OfStatus ? Symbol::Guess : Symbol::Result, I.Ty, Origin);
  if (const Sym Base = V.baseOf(Result); Base && !IsHarmless)
    Host.expose(Base);
  return Result;
}

} // namespace cllint::interpreter
