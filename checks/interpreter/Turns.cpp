#include "interpreter/Turns.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::interpreter {

using program::Member;

void Turns::run(const program::Sequence &Calls, bool ChecksAll) {
  const Value Object = V.of(Host.addPlace(Symbol::Heap));
  Host.overwrite(Object, Unknown);
  R.Driven = {Of.Records, Object};
  const auto Prepare = [&](const Member &Each, bool IsChecked) {
    const Atom First = V.nextAtom();
    const bool Returns = call(Each, IsChecked);
    if (Returns)
      yieldToCaller(First);
    return Returns;
  };
  CallId FirstOptional = OpenCL.Calls.next();
  bool GoesOn = true;
  for (const Member *Each : Calls.Before) {
    GoesOn = GoesOn && Prepare(*Each, ChecksAll);
    if (Each->Is == Member::Constructs)
      FirstOptional = OpenCL.Calls.next();
  }
  // Two ways to set an object up may be alternatives, so neither leaks what the other has made.
  if (!ChecksAll && Calls.Subject->Is < Member::Closes)
    OpenCL.Stack.Optional = {FirstOptional, OpenCL.Calls.next()};
  const ir::Function &Last = M.Program.Functions[Calls.Subject->Function];
  if (Calls.Twice) {
    OpenCL.Stack.Loops.push_back({M.site(Last.Where, NoSite, &Last), OpenCL.Calls.next()});
    GoesOn = GoesOn && Prepare(*Calls.Subject, true) &&
             (!Calls.Between || Prepare(*Calls.Between, ChecksAll));
  }
  const CallId FirstOfSubject = OpenCL.Calls.next();
  if (GoesOn && call(*Calls.Subject, true)) {
    if (Calls.Subject->Is == Member::Destroys || hasFinalized(*Calls.Subject, FirstOfSubject)) {
      Host.end(V.baseOf(R.Driven->Address));
      OpenCL.Losses.sweep([&] { return M.site(Last.End, NoSite, &Last); }, false,
                          [](Sym) { return false; });
    }
    OpenCL.Losses.handOver(Unknown);
  }
  OpenCL.Stack.Loops.clear();
  OpenCL.finish();
}

/// C has no destructors. A struct's life has ended when a function that only cleans up has released
/// its context.
bool Turns::hasFinalized(const Member &Called, CallId First) const {
  const auto ReleasesContext = [](const opencl::CallRecord &Each) {
    return Each.action() == api::Action::Release && Each.Mode.isNormal() &&
           Each.Code->find(api::Role::Context);
  };
  return Called.Is == Member::Closes && !Of.Records.empty() &&
         M.Program.Functions[Called.Function].Is == ir::Function::Free &&
         llvm::any_of(OpenCL.Calls.between(First, OpenCL.Calls.next()), ReleasesContext);
}

/// False if no path returns as usual.
bool Turns::call(const Member &Called, bool IsChecked) {
  const ir::Function &F = M.Program.Functions[Called.Function];
  const uint32_t Receiver = Of.receiverIn(F);
  llvm::SmallVector<Value, 8> Arguments;
  for (uint32_t I = 0; I < F.Parameters; ++I)
    Arguments.push_back(I == Receiver ? R.Driven->Address : V.fresh(Symbol::Input, F.Locals[I].Ty));
  R.Driven->Awaited = Receiver < F.Parameters ? ir::NoIndex : Receiver;
  R.Most = {R.Steps + limits::TurnSteps,
            R.Steps + limits::TurnSteps * limits::StepsWithLoops / limits::Steps};
  Blocks.Working.clear();
  if (Blocks.Trace)
    Blocks.Trace->enter(F, Arguments);
  const llvm::SaveAndRestore Muted(Report.Muted, Report.Muted + !IsChecked);
  std::vector<Outcome> Outcomes = Blocks.follow(Called.Function, Arguments, NoSite);
  const auto Usual =
      llvm::find_if(Outcomes, [](const Outcome &Each) { return Each.State.Mode.isNormal(); });
  if (Usual == Outcomes.end())
    return false;
  M.Now = std::move(Usual->State);
  // The caller has whatever it is given back, though a pointer to a member leads only to that.
  Arguments.push_back(Usual->Result);
  for (const Alternative &Each : V.alternatives(V.succeeded(Usual->Result)))
    if (V.baseOf(Each.Is) == V.baseOf(R.Driven->Address)) {
      Arguments.back() = Unknown;
      if (Each.Is != R.Driven->Address || F.Is == ir::Function::Method)
        Host.escape(Each.Is, Escape::Shared, V.constant(M.WordSize));
    }
  for (const Value Each : Arguments)
    if (Each != R.Driven->Address)
      Host.escape(Each, Escape::Shared);
  return true;
}

/// A caller goes on only if the call has done its work. So a path is dropped if it skips an OpenCL
/// call, unless it makes another in its place.
void Turns::keepWorkingPaths() {
  for (const Guard Made : llvm::reverse(Blocks.Working)) {
    const Guard Here = M.G.both(M.Now.Condition, Made);
    if (Here == Never || Here == M.Now.Condition)
      continue;
    Guard Wanted = Here;
    for (const Guard Other : Blocks.Working)
      if (!M.G.meet(Here, Other))
        Wanted = M.gather(Wanted, Other, Always);
    if (const Guard Narrower = M.G.both(M.Now.Condition, Wanted);
        !M.G.isLargerThan(Narrower, limits::pathNodes(0)))
      M.Now.Condition = Narrower;
  }
  M.prune();
  M.assume(Always);
}

void Turns::yieldToCaller(Atom FirstOfTurn) {
  keepWorkingPaths();
  // A later call may be meant for just some of this one's arguments, so a fault has to hold for
  // all.
  for (Atom Each = FirstOfTurn; Each < V.nextAtom(); ++Each)
    V.markAsGuess(Each);
  OpenCL.Commands.drainAll();
  for (const unsigned Index : Of.Shared.set_bits()) {
    const ir::Slot &Each = Of.Slots[Index];
    const Value Start =
        Each.Owner ? R.Driven->Address : V.of(Host.named(Symbol::Global, Each.Place.Index));
    Host.escape(V.add(Start, Each.Place.Offset), Escape::Used,
                Each.Size ? V.constant(Each.Size) : Unknown,
                !Of.Replaced[Index] && Each.Holds != api::ObjectKind::None);
  }
  Host.releaseDropped();
}

} // namespace cllint::interpreter
