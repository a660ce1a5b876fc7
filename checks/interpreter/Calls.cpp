// A call that is followed runs the callee's body on the caller's state.
#include "interpreter/Interpreter.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::interpreter {
namespace {

/// Deeper than this, the outcomes of a call are merged, or a chain of calls would multiply them.
constexpr size_t DepthWithVerdicts = 8;

} // namespace

std::vector<Outcome> Interpreter::call(Frame &In, const ir::Instruction &I,
                                       llvm::ArrayRef<Value> Operands) {
  const std::optional<uint32_t> Callee = Policy.resolve(I, Operands);
  const llvm::ArrayRef<Value> Arguments = Operands.drop_front();
  for (const auto &[Given, Argument] : llvm::zip_equal(I.Arguments, Arguments))
    if (Given.Form == ir::Argument::Status)
      OpenCL.Statuses.pass(Argument, [&] { return site(In, I.Where); });
  std::vector<Outcome> Outcomes;
  if (Callee && Policy.onlyWordsError(In, *Callee, Arguments)) {
    Outcomes.push_back({std::move(M.Now), V.fresh(Symbol::Guess, I.Ty)});
  } else if (Callee && Policy.isWorthFollowing(*Callee, Arguments)) {
    auto &Passed = OpenCL.Stack.Passed;
    const size_t Outer = Passed.size();
    for (const auto &[Given, Argument] : llvm::zip_equal(I.Arguments, Arguments))
      if (Given.Pointee.Size && (Given.Extent || V.baseOf(Argument)))
        Passed.emplace_back(Argument, &Given);
    const CallPolicy::Spent Before = Policy.spent();
    {
      const llvm::SaveAndRestore Allowed(R.Most, Policy.allowanceFor(*Callee));
      Outcomes = follow(*Callee, Arguments, site(In, I.Where));
    }
    Policy.settle(*Callee, Before);
    Passed.resize(Outer);
  } else if (const std::optional<Value> Result = Unseen.run(In, I, Callee, Arguments)) {
    Outcomes.push_back({std::move(M.Now), *Result});
  }
  return Outcomes;
}

/// Gives the block that holds the variable arguments, if the callee reads them.
Sym Interpreter::passArguments(const Frame &Inner, llvm::ArrayRef<Value> Arguments) {
  const auto Entry = [&] { return site(Inner, Inner.F.Where); };
  for (uint32_t I = 0; I < Inner.F.Parameters; ++I)
    Host.store(V.of(Code.local(Inner, I)), Arguments[I], Inner.F.Locals[I].Ty, 0, Entry);
  const Sym Words = Inner.F.Variadic == ir::NoIndex ? NoSym : Host.addPlace(Symbol::Heap);
  if (Words) {
    Host.overwrite(V.of(Words), Unknown);
    Host.store(V.of(Code.local(Inner, Inner.F.Variadic)), V.of(Words), {ir::Type::Pointer}, 0,
               [] { return NoSite; });
  }
  for (const auto &[Index, Each] : llvm::enumerate(Arguments.drop_front(Inner.F.Parameters))) {
    OpenCL.Statuses.handOn(Each);
    if (Words)
      Host.store(V.add(V.of(Words), 8 * Index), Each, {ir::Type::Pointer}, 0, Entry);
  }
  return Words;
}

std::vector<Outcome> Interpreter::follow(uint32_t Callee, llvm::ArrayRef<Value> Arguments,
                                         SiteId From) {
  Frame Inner = frame(Callee, From);
  const Sym Words = passArguments(Inner, Arguments);

  // Handles that the caller's statement may have dropped are checked for leaks when that statement
  // ends, and not inside the callee.
  const std::vector<Sym> Suspects = std::exchange(Host.Suspects, {});
  R.Stack.push_back(&Inner);
  const uint32_t Entry = Inner.Flow.Position.front();
  Inner.Waiting[Entry].push_back(std::move(M.Now));
  runBlocks(Inner, Entry, Inner.Waiting.size());
  R.Stack.pop_back();
  llvm::append_range(Host.Suspects, Suspects);

  for (Outcome &Each : Inner.Outcomes) {
    M.Now = std::move(Each.State);
    if (const uint32_t Result = Inner.F.Result; Result != ir::NoIndex && Each.Is != Outcome::Throws)
      Each.Result = Host.load(V.of(Code.local(Inner, Result)), Inner.F.Locals[Result].Ty);
    Code.endLocals(Inner);
    Host.end(Words);
    Each.State = std::move(M.Now);
  }
  return std::move(Inner.Outcomes);
}

void Interpreter::leaveRoot(const Frame &In, Value Result) {
  OpenCL.Statuses.handOn(Result);
  if (!seeksLosses())
    return;
  Host.escape(Result, Escape::Shared);
  if (In.F.IsMain)
    OpenCL.Losses.exit(site(In, In.F.End));
  else
    OpenCL.Losses.handOver(Result);
}

void Interpreter::leaveFunction(Frame &In) {
  const uint32_t Slot = In.F.Result;
  const Value Result =
      Slot == ir::NoIndex ? Unknown : Host.stored(V.of(Code.local(In, Slot)), In.F.Locals[Slot].Ty);
  if (R.Stack.size() == 1 && !R.Driven)
    return leaveRoot(In, Result);
  Outcome::Verdict Is = Outcome::Undecided;
  if (reachOf(In.Index).CallsOpenCL && mode().isNormal() && R.Stack.size() > 1 &&
      R.Stack.size() < DepthWithVerdicts)
    if (const std::optional<int64_t> Number = V.asConstant(M.settle(Result)))
      Is = *Number ? Outcome::NonZero : Outcome::Zero;
  for (Outcome &Each : In.Outcomes)
    if (Each.State.Mode == mode() && Each.Is == Is)
      return mergeInto(Each.State, std::exchange(M.Now, {}));
  In.Outcomes.push_back({std::move(M.Now), Unknown, Is});
}

/// An exception comes out of that instruction.
void Interpreter::unwind(Frame &In, const ir::Instruction &From) {
  if (From.Landing != ir::NoIndex)
    return send(In, From.Landing, std::move(M.Now));
  Code.abandonLocals(In);
  endStatement(In, From);
  for (Outcome &Each : In.Outcomes)
    if (Each.State.Mode == mode() && Each.Is == Outcome::Throws)
      return mergeInto(Each.State, std::exchange(M.Now, {}));
  In.Outcomes.push_back({std::move(M.Now), Unknown, Outcome::Throws});
}

} // namespace cllint::interpreter
