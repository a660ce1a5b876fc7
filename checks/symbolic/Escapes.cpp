// What code that is not followed may do to the memory and the objects that it can reach.
#include "symbolic/Memory.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::symbolic {

void Memory::expose(Sym Base) {
  Region &R = region(Base);
  if (std::exchange(R.Exposed, true))
    return;
  // What it holds on other paths has to count as changed when unseen code next runs there.
  for (const CellId Id : llvm::concat<CellId>(llvm::make_second_range(R.Fixed), R.Loose))
    Undisturbed.set(Id, Absent);
}

/// Code that is not followed may look at the statuses in the value.
void Memory::untie(Value Held) {
  V.forEachOutcome(Held, [&](const Values::Outcome &O) {
    if (V.asConstant(O.IfSucceeded))
      V.Untied.push_back(O.Call);
  });
}

void Memory::escapeBase(Sym Base, Range Span, Escape How, bool ReadOnly,
                        llvm::SmallDenseSet<Sym, 8> &Seen) {
  struct Step {
    Sym Base;
    Range Span;
    bool ReadOnly;
  };
  llvm::SmallVector<Step, 8> Waiting{{Base, Span, ReadOnly}};
  while (!Waiting.empty()) {
    const Step At = Waiting.pop_back_val();
    const Symbol &S = V.symbol(At.Base);
    // It can call the function from now on.
    if (S.Is == Symbol::Function && How == Escape::Kept && Seen.insert(At.Base).second)
      for (const unsigned Each : Globals.ReachedBy(S.Index))
        Waiting.push_back({named(Symbol::Global, Each), {}, false});
    if (S.Is == Symbol::Literal || S.Is == Symbol::Function || S.Is == Symbol::Class ||
        (S.Is == Symbol::Global && Globals.Unchanging[S.Index]))
      continue;
    // `disturbWorld` follows, and deals with all that is exposed already.
    if (How == Escape::Kept && region(At.Base).Exposed && !isTracked(At.Base) && !S.HandleTag &&
        !region(At.Base).Watched)
      continue;
    if (!Seen.insert(At.Base).second)
      continue;
    ++Work;
    OnEscape(At.Base, How);
    if (S.Is == Symbol::Object || S.HandleTag)
      continue;

    const auto Reach = [&](Sym Next) {
      if (V.symbol(Next).Is == Symbol::Local)
        region(Next).Aliased = true;
      Waiting.push_back({Next, {}, false});
    };
    for (const CellId Id : occupied(At.Base, At.Span)) {
      V.forEachBase(M.get(Id), Reach);
      untie(M.get(Id));
    }
    Region &R = region(At.Base);
    for (const auto &[Child, From] : R.Children)
      if (const Range Where = M.cell(From).Span;
          Where.Low <= At.Span.High && At.Span.Low <= Where.High)
        Reach(Child);
    if (How == Escape::Shared || At.ReadOnly)
      continue;
    fill(At.Base, At.Span, V.fresh(Symbol::Input, {}), true);
    if (How == Escape::Kept && At.Span.Low <= 0 && At.Span.High >= V.range(R.Size).High - 1)
      expose(At.Base);
  }
}

void Memory::escape(Value Given, Escape How, Value Bytes, bool ReadOnly) {
  llvm::SmallDenseSet<Sym, 8> Seen;
  for (const Alternative &A : V.alternatives(V.succeeded(Given)))
    if (const Sym Base = V.baseOf(A.Is))
      escapeBase(Base, span(A.Is, Bytes), How, ReadOnly, Seen);
}

void Memory::escapeGlobals(const std::vector<bool> &Among) {
  llvm::SmallDenseSet<Sym, 8> Seen;
  for (const Sym Each : llvm::to_vector(MetGlobals))
    if (Among[V.symbol(Each).Index] && !region(Each).Exposed)
      escapeBase(Each, {}, Escape::Used, false, Seen);
}

void Memory::disturbWorld() {
  ++ForeignWrites;
  M.Facts.set(World, NoSym, V.fresh(Symbol::Input, {}));
  llvm::SmallDenseSet<Sym, 8> Seen;
  // Exposed memory held nothing after the last time, so only what has changed since needs a look.
  for (const Store::Difference &D : M.Now.Cells.compare(Undisturbed)) {
    ++Work;
    const Cell &C = M.cell(D.Cell);
    const Region *Owner = findRegion(C.Owner);
    if (D.Mine == Absent || !Owner || !Owner->Exposed)
      continue;
    if (C.Holds == &StoredString) {
      M.set(D.Cell, Absent);
      continue;
    }
    if (!C.isMemory()) {
      if (Seen.insert(C.Owner).second && V.symbol(C.Owner).Is != Symbol::View)
        OnEscape(C.Owner, Escape::Kept);
      continue;
    }
    M.set(D.Cell, Absent);
    untie(D.Mine);
    V.forEachBase(D.Mine, [&](Sym Next) { escapeBase(Next, {}, Escape::Kept, false, Seen); });
  }
  Undisturbed = M.Now.Cells;
}

void Memory::releaseDropped() {
  while (!M.LostToWrites.empty()) {
    const Value Lost = M.LostToWrites.back();
    M.LostToWrites.pop_back();
    V.forEachBase(Lost, [&](Sym Base) { OnEscape(Base, Escape::Written); });
  }
  while (!V.Dropped.empty()) {
    const Value Lost = V.Dropped.back();
    V.Dropped.pop_back();
    V.forEachOutcome(Lost, [&](const Values::Outcome &O) { V.Untied.push_back(O.Call); });
    // The program may go on to use them under a name that the analysis does not know.
    V.forEachBase(Lost, [&](Sym Base) {
      llvm::SmallDenseSet<Sym, 8> Seen;
      const Region *R = findRegion(Base);
      ForeignWrites += !isTracked(Base);
      if (R)
        countWrite(Base);
      if (V.symbol(Base).Is == Symbol::Local || V.symbol(Base).Is == Symbol::Heap)
        region(Base).Strayed = true;
      if (isTracked(Base) || !R || !R->HoldsTracked)
        OnEscape(Base, Escape::Lost);
      else
        escapeBase(Base, {}, Escape::Lost, false, Seen);
    });
  }
}

} // namespace cllint::symbolic
