#include "opencl/Losses.h"

#include "opencl/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {
namespace {

/// Only the first few losses of an object, and its last, are kept.
constexpr size_t MostLosses = 8;

} // namespace

const Debt &LossFinder::of(const Entity &Owed) const {
  static const Debt Untouched;
  const auto Found = Debts.find(Owed.Id);
  return Found == Debts.end() ? Untouched : Found->second;
}

const Entity *LossFinder::entity(Sym Id) const {
  if (const Object *O = OpenCL.Objects.known(Id))
    return O;
  const Mapping *Region = OpenCL.Mappings.known(Id);
  return Region && !Region->Shared ? Region : nullptr;
}

/// The paths on which it has not been released or unmapped.
Guard LossFinder::owed(const Entity &Owed) const {
  if (!Owed.MadeBy || mode().undoes(Owed.MadeBy))
    return Never;
  return symbol(Owed.Id).Is == Symbol::View ? OpenCL.Mappings.whereOpen(Owed.Id)
                                            : OpenCL.References.whereHeld(Owed.Id);
}

/// No buffer comes of a size of 0 or of null host memory, and clean-up often tests for those.
Guard LossFinder::couldBeMade(const Object &O) const {
  Guard Valid = Always;
  if (O.Kind == api::ObjectKind::Memory)
    for (const Value Needed : {O.memory().Size, O.memory().Storage, O.memory().CopiedFrom})
      if (V.isTerm(Needed) && !V.isGuess(Needed))
        Valid = M.G.both(Valid, V.truth(Needed));
  return Valid;
}

/// The paths on which it still needs its release or unmap, and no variable holds it.
Guard LossFinder::unheld(const Entity &Owed) const {
  Guard Unheld = owed(Owed);
  for (const Holder &H : Host.holders(Owed.Id)) {
    if (!M.G.meet(Unheld, M.Now.Condition))
      break;
    const auto Refers = [&](Value Held) { return V.baseOf(Held) == Owed.Id; };
    Unheld = M.G.without(Unheld, M.where(M.get(H.Cell), Refers));
  }
  return Unheld;
}

void LossFinder::settle(const Entity &Owed, Guard When) {
  if (!mode().isNormal())
    return;
  Debt &D = Debts[Owed.Id];
  D.Settled = M.gather(D.Settled, When, Always);
  for (LossRecord &Each : D.Losses)
    Each.Spared = M.gather(Each.Spared, When, Always);
}

/// A `throw` in the function that loses something is one more way out of it, like a `return`.
bool LossFinder::isAfterError(const LossRecord &Of) const {
  return Of.Mode.failedCall() ||
         (Of.Mode.thrownAt() && !Stack.shareFrame(Of.Mode.thrownAt(), Of.At));
}

void LossFinder::lose(const Entity &Owed, LossRecord::Cause How, SiteId At, Guard When) {
  Debt &D = Debts[Owed.Id];
  LossRecord New{How, At, mode(), M.G.both(When, M.Now.Condition)};
  if (mode().isNormal()) {
    New.When = M.G.without(New.When, D.Lost);
    if (How != LossRecord::AtExit)
      D.Lost = M.gather(D.Lost, New.When, D.Lost);
  }
  const auto Alike = [&](const LossRecord &Each) {
    return Each.Mode.isNormal() == mode().isNormal() && isAfterError(Each) == isAfterError(New);
  };
  const size_t Recorded = llvm::count_if(D.Losses, Alike);
  if (New.When == Never || OpenCL.Report.isMuted() || (isAfterError(New) && Recorded) ||
      (Owed.MadeBy >= Stack.Optional.first && Owed.MadeBy < Stack.Optional.second))
    return;
  if (Recorded == MostLosses)
    D.Losses.erase(std::prev(llvm::find_if(llvm::reverse(D.Losses), Alike).base()));
  New.Spared = M.G.both(D.Settled, M.Now.Condition);
  if (How == LossRecord::OutOfReach || How == LossRecord::ByStore)
    New.StillHeld = M.G.both(M.G.without(owed(Owed), When), M.Now.Condition);
  D.Losses.push_back(New);
}

void LossFinder::sweep(llvm::function_ref<SiteId()> Where, bool AtExit,
                       llvm::function_ref<bool(Sym)> InUse) {
  std::vector<Sym> Suspects = std::exchange(Host.Suspects, {});
  llvm::sort(Suspects);
  Suspects.erase(llvm::unique(Suspects), Suspects.end());
  for (const Sym Id : Suspects) {
    const Entity *Owed = entity(Id);
    const Guard Unheld = Owed ? unheld(*Owed) : Never;
    if (!M.G.meet(Unheld, M.Now.Condition))
      continue;
    if (InUse(Id)) {
      Host.Suspects.push_back(Id);
      continue;
    }
    const bool IsOverwritten = Host.OverwrittenBy.lookup(Id) == M.Statement;
    lose(*Owed,
         AtExit          ? LossRecord::AtExit
         : IsOverwritten ? LossRecord::ByStore
                         : LossRecord::OutOfReach,
         Where(), Unheld);
    if (AtExit)
      continue;
    Debts[Id].IsAbandoned |= mode().isNormal();
    if (const Object *O = OpenCL.Objects.known(Id))
      OpenCL.Checks.raise<&Check::onEnd>(*O);
  }
}

void LossFinder::handOver(Value Result) {
  const auto Keep = [&](const Entity &Owed) {
    if (!mode().isNormal() || !M.G.meet(owed(Owed), M.Now.Condition))
      return;
    Debt &D = Debts[Owed.Id];
    const Guard Held = M.G.both(M.G.without(owed(Owed), unheld(Owed)), M.Now.Condition);
    D.Kept = M.gather(D.Kept, M.G.without(Held, D.Lost), Always);
  };
  llvm::for_each(OpenCL.Objects.all(), Keep);
  llvm::for_each(OpenCL.Mappings.all(), Keep);
  OpenCL.Checks.raise<&Check::onReturn>(Result);
  OpenCL.Report.flush();
}

void LossFinder::exit(SiteId Where) {
  for (const Object &O : OpenCL.Objects.all())
    if (O.MadeAt)
      lose(O, LossRecord::AtExit, Where, owed(O));
  for (const Mapping &Region : OpenCL.Mappings.all())
    if (Region.MadeAt && !Region.Shared)
      lose(Region, LossRecord::AtExit, Where, owed(Region));
}

void LossFinder::finish() {
  for (const Object &O : OpenCL.Objects.all())
    if (V.asConstant(O.Context) != 0)
      raise(O, {.Reference = &O});
  for (const Mapping &Region : OpenCL.Mappings.all())
    raise(Region, {.Region = &Region});
}

void LossFinder::findHome(const Entity &Owed, Loss &Event) const {
  // The call in `Of`'s stack that a given function makes; none if the function is not on it.
  const auto Within = [&](SiteId Of, const ir::Function *Frame) {
    while (Of && M.site(Of).In != Frame)
      Of = M.site(Of).Caller;
    return Of;
  };
  for (const Holder &H : Host.holders(Owed.Id)) {
    const Region &Storage = Host.region(M.cell(H.Cell).Owner);
    if (!H.Name || M.site(H.At).In->IsLibrary ||
        (Storage.Frame && !Within(Event.Record.At, Storage.Frame)))
      continue;
    Event.Home = H.At;
    Event.Name = M.text(H.Name);
    if (M.site(H.At).In == M.site(Owed.MadeAt).In && Stack.shareFrame(H.At, Owed.MadeAt) &&
        &H == Host.holders(Owed.Id).begin())
      Event.Home = Owed.MadeAt;
    // What a helper stores through an out-parameter is its caller's.
    const SiteId Owner = Storage.Frame ? Within(H.At, Storage.Frame) : NoSite;
    if (Owner && Owner != H.At && Storage.IsHandle && Storage.Name) {
      Event.Home = Owner;
      Event.Name = M.text(Storage.Name);
    } else if (Event.Name.starts_with("*") && M.site(H.At).Caller) {
      Event.Home = M.site(H.At).Caller;
      Event.Name = "";
    }
    return;
  }
  for (Event.Home = Owed.MadeAt;
       M.site(Event.Home).Caller && !Within(Event.Record.At, M.site(Event.Home).In);)
    Event.Home = M.site(Event.Home).Caller;
}

void LossFinder::raise(const Entity &Owed, Loss Event) {
  if (OpenCL.Statuses.of(Owed.MadeBy).Uses.has(Status::ExpectedToFail))
    return;
  const Debt &D = of(Owed);
  // The last loss is the most likely to be on the usual path, rather than at an early return.
  llvm::SmallVector<LossRecord, 4> Losses(llvm::reverse(D.Losses));
  const auto Rank = [&](const LossRecord &Each) {
    return !Each.Mode.isNormal() + isAfterError(Each);
  };
  for (LossRecord *At = Losses.begin(); At != Losses.end(); ++At)
    std::rotate(std::ranges::upper_bound(Losses.begin(), At, Rank(*At), {}, Rank), At, At + 1);
  const auto IsGuess = [&](Atom A) { return V.isGuess(A); };
  const auto IsGuessOrResult = [&](Atom A) { return V.isGuess(A) || V.testsResult(A); };
  for (const LossRecord &Record : Losses) {
    Event.Record = Record;
    Event.IsAfterError = isAfterError(Record);
    if (!Record.Mode.failedCall()) {
      const Guard Sure = M.G.without(
          Event.Reference ? M.G.both(Record.When, couldBeMade(*Event.Reference)) : Record.When,
          M.G.exists(M.G.either(M.G.either(D.Settled, D.Kept), Record.StillHeld), IsGuess));
      if (Sure == Never)
        continue;
      // An error path loses a handle by leaving its scope. Overwriting the variable shows that the
      // program goes on.
      Event.DependsOnCall =
          Record.How != LossRecord::ByStore &&
          M.G.implies(Sure, M.G.exists(M.G.either(Record.Spared, D.Kept), IsGuessOrResult));
    }
    findHome(Owed, Event);
    OpenCL.Checks.raise<&Check::onLoss>(Event);
    OpenCL.Report.flush();
  }
}

} // namespace cllint::opencl
