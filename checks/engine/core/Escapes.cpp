// What code that is not followed may do to the memory and the objects that it can reach.
#include "engine/core/Memory.h"

namespace cllint::engine {

void Memory::expose(Sym Base) {
  if (!std::exchange(region(Base).Exposed, true))
    Exposed.push_back(Base);
}

void Memory::escapeBase(Sym Base, Range Span, Escape How, bool ReadOnly,
                        llvm::DenseSet<Sym> &Seen) {
  struct Step {
    Sym Base;
    Range Span;
    bool ReadOnly;
  };
  llvm::SmallVector<Step, 8> Waiting{{Base, Span, ReadOnly}};
  while (!Waiting.empty()) {
    const Step At = Waiting.pop_back_val();
    const Symbol &S = V.symbol(At.Base);
    if (!Seen.insert(At.Base).second || S.Is == Symbol::Literal || S.Is == Symbol::Function ||
        S.Is == Symbol::Class || (S.Is == Symbol::Global && Graph.Unchanging[S.Index]))
      continue;
    OnEscape(At.Base, How);
    if (S.Is == Symbol::Object || S.Handle != api::ObjectKind::None)
      continue;

    const auto Reach = [&](Sym Next) {
      if (V.symbol(Next).Is == Symbol::Local)
        region(Next).Aliased = true;
      Waiting.push_back({Next, {}, false});
    };
    for (const CellId Id : occupied(At.Base, At.Span))
      V.forEachBase(M.get(Id), Reach);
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
  llvm::DenseSet<Sym> Seen;
  for (const Alternative &A : V.alternatives(V.settle(Given, 0)))
    if (const Sym Base = V.baseOf(A.Is))
      escapeBase(Base, span(A.Is, Bytes), How, ReadOnly, Seen);
}

void Memory::disturbWorld() {
  ++ForeignWrites;
  M.setFact(0, Fact::World, V.fresh(Symbol::Input, {}));
  llvm::DenseSet<Sym> Seen;
  // Escaping exposes more, and the list grows; what is new has just been dealt with.
  for (size_t At = 0, Known = Exposed.size(); At < Known; ++At) {
    const Sym Base = Exposed[At];
    if (!V.symbol(Base).isPlace())
      OnEscape(Base, Escape::Kept);
    for (const CellId Id : occupied(Base, {})) {
      const Value Held = M.get(Id);
      M.set(Id, Absent);
      V.forEachBase(Held, [&](Sym Next) {
        if (!findRegion(Next) || !region(Next).Exposed || isTracked(Next))
          escapeBase(Next, {}, Escape::Kept, false, Seen);
      });
    }
  }
}

void Memory::releaseDropped() {
  while (!V.Dropped.empty()) {
    const Value Lost = V.Dropped.back();
    V.Dropped.pop_back();
    // The program may go on to use them under a name that the analysis does not know.
    V.forEachBase(Lost, [&](Sym Base) {
      llvm::DenseSet<Sym> Seen;
      const Region *R = findRegion(Base);
      ForeignWrites += !isTracked(Base);
      if (R)
        ++region(Base).Writes;
      if (isTracked(Base) || !R || !R->HoldsTracked)
        OnEscape(Base, Escape::Used);
      else
        escapeBase(Base, {}, Escape::Used, false, Seen);
    });
  }
}

} // namespace cllint::engine
