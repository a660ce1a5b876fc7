// Finds the references and mappings that the program can no longer give back.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

/// The first few losses of one thing, and its last, are as good as all.
constexpr size_t MostLosses = 8;

} // namespace

Obligation *Model::obligation(Sym Id) {
  if (const auto Found = Objects.find(Id); Found != Objects.end())
    return &Found->second;
  const auto Found = Mappings.find(Id);
  return Found == Mappings.end() || Found->second.Shared ? nullptr : &Found->second;
}

/// Where the program has yet to give it back.
Guard Model::owed(const Obligation &O) {
  if (O.MadeBy == M.Now.Failed)
    return Never;
  const bool IsMapping = V.symbol(O.Id).Is == Symbol::Mapping;
  return M.where(M.fact(O.Id, IsMapping ? Fact::Status : Fact::References), [&](Value Each) {
    return IsMapping ? V.asConstant(Each) == Open : V.asConstant(Each) > 0;
  });
}

/// Where it is owed, and no variable has it.
Guard Model::unheld(const Obligation &O) {
  Guard Unheld = owed(O);
  for (const Holder &H : Host.holders(O.Id)) {
    if (!M.G.meet(Unheld, M.Now.Condition))
      break;
    const auto Refers = [&](Value Held) { return V.baseOf(Held) == O.Id; };
    Unheld = M.G.without(Unheld, M.where(M.get(H.Cell), Refers));
  }
  return Unheld;
}

void Model::settle(Obligation &O, Guard When) {
  if (M.Now.Failed)
    return;
  O.Settled = M.gather(O.Settled, When, Always);
  for (LossRecord &Each : O.Losses)
    Each.Spared = M.gather(Each.Spared, When, Always);
}

void Model::lose(Obligation &O, LossRecord How) {
  How.AfterFailure = M.Now.Failed;
  How.When = M.G.both(How.When, M.Now.Condition);
  if (!How.AfterFailure) {
    How.When = M.G.without(How.When, O.Lost);
    if (!How.AtExit)
      O.Lost = M.gather(O.Lost, How.When, O.Lost);
  }
  const auto Alike = [&](const LossRecord &Each) { return Each.AfterFailure == How.AfterFailure; };
  const size_t Recorded = llvm::count_if(O.Losses, Alike);
  if (How.When == Never || Report.Muted || (How.AfterFailure && Recorded))
    return;
  if (Recorded == MostLosses)
    O.Losses.erase(std::prev(llvm::find_if(llvm::reverse(O.Losses), Alike).base()));
  How.Spared = M.G.both(O.Settled, M.Now.Condition);
  O.Losses.push_back(How);
}

void Model::sweep(llvm::function_ref<SiteId()> Where, bool AtExit,
                  llvm::function_ref<bool(Sym)> InUse) {
  std::vector<Sym> Suspects = std::exchange(Host.Suspects, {});
  llvm::sort(Suspects);
  Suspects.erase(llvm::unique(Suspects), Suspects.end());
  for (const Sym Id : Suspects) {
    Obligation *O = obligation(Id);
    const Guard Unheld = O ? unheld(*O) : Never;
    if (!M.G.meet(Unheld, M.Now.Condition))
      continue;
    if (InUse(Id)) {
      Host.Suspects.push_back(Id);
      continue;
    }
    lose(*O, {Where(), Unheld, Never, AtExit, false, false,
              Host.OverwrittenBy.lookup(Id) == M.Statement});
    if (const auto Region = Mappings.find(Id); Region != Mappings.end())
      Region->second.Abandoned |= !AtExit && !M.Now.Failed;
    if (const auto Found = Objects.find(Id); Found != Objects.end() && !AtExit)
      Report.raise([&](const Check &Each) { Each.onEnd(Found->second, *this, Report); });
  }
}

void Model::handOver(Value Result) {
  V.forEachBase(Result, [&](Sym Base) { observe(Base); });
  const auto Keep = [&](Obligation &O) {
    if (!O.MadeAt || M.Now.Failed || !M.G.meet(owed(O), M.Now.Condition))
      return;
    const Guard Held = M.G.both(M.G.without(owed(O), unheld(O)), M.Now.Condition);
    O.Kept = M.gather(O.Kept, M.G.without(Held, O.Lost), Always);
  };
  llvm::for_each(llvm::make_second_range(Objects), Keep);
  llvm::for_each(llvm::make_second_range(Mappings), Keep);
  for (const Object &O : llvm::make_second_range(Objects))
    if (O.Storage && !M.Now.Failed)
      Report.raise([&](const Check &Each) { Each.onHandOver(O, *this, Report); });
  Report.flush();
}

void Model::exit(SiteId Where) {
  for (auto &[Id, O] : Objects)
    if (O.MadeAt)
      lose(O, {Where, owed(O), Never, true, false, false});
  for (auto &[Id, Region] : Mappings)
    if (Region.MadeAt && !Region.Shared)
      lose(Region, {Where, owed(Region), Never, true, false, false});
}

void Model::findHome(const Obligation &O, Loss &Event) const {
  // The call in `Of`'s stack that a given function makes; 0 if the function is not on it.
  const auto Within = [&](SiteId Of, const ir::Function *Frame) {
    while (Of && M.site(Of).In != Frame)
      Of = M.site(Of).Caller;
    return Of;
  };
  for (const Holder &H : Host.holders(O.Id)) {
    const Region &Storage = Host.region(M.cell(H.Cell).Owner);
    if (!H.Name || M.site(H.At).In->IsLibrary ||
        (Storage.Frame && !Within(Event.How.At, Storage.Frame)))
      continue;
    Event.Home = H.At;
    Event.Name = M.text(H.Name);
    if (M.site(H.At).In == M.site(O.MadeAt).In && M.site(H.At).Caller == M.site(O.MadeAt).Caller &&
        &H == Host.holders(O.Id).begin())
      Event.Home = O.MadeAt;
    // What a helper stores through an out-parameter is its caller's.
    const SiteId Owner = Storage.Frame ? Within(H.At, Storage.Frame) : 0;
    if (Owner && Owner != H.At && Storage.IsHandle && Storage.Name) {
      Event.Home = Owner;
      Event.Name = M.text(Storage.Name);
    } else if (Event.Name.starts_with("*") && M.site(H.At).Caller) {
      Event.Home = M.site(H.At).Caller;
      Event.Name = "";
    }
    return;
  }
  for (Event.Home = O.MadeAt;
       M.site(Event.Home).Caller && !Within(Event.How.At, M.site(Event.Home).In);)
    Event.Home = M.site(Event.Home).Caller;
}

void Model::reportLoss(const Obligation &O, Loss Event) {
  if (Calls[O.MadeBy].ExpectsError ||
      (Event.Reference && V.asConstant(Event.Reference->Context) == 0))
    return;
  // The last loss is the most likely to be on the usual path, rather than at an early return.
  llvm::SmallVector<LossRecord, 4> Losses(llvm::reverse(O.Losses));
  if (LossRecord *Failure = std::ranges::find(Losses, true, &LossRecord::AfterFailure);
      Failure != Losses.end())
    std::rotate(Failure, Failure + 1, Losses.end());
  for (const LossRecord &How : Losses) {
    Event.How = How;
    if (!How.AfterFailure) {
      const auto IsGuess = [&](Atom A) { return V.isGuess(A); };
      const Guard Sure = M.G.without(How.When, M.G.exists(M.G.either(O.Settled, O.Kept), IsGuess));
      if (Sure == Never)
        continue;
      // A program that gives up leaves the scope; one that reuses the variable carries on.
      Event.DependsOnCall =
          !How.ByStore && M.G.implies(Sure, M.G.exists(M.G.either(How.Spared, O.Kept), [&](Atom A) {
            return IsGuess(A) || V.testsResult(A);
          }));
    }
    findHome(O, Event);
    Report.raise([&](const Check &Each) { Each.onLoss(Event, *this, Report); });
    Report.flush();
  }
}

} // namespace cllint::engine
