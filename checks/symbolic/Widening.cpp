#include "symbolic/Widening.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::symbolic {

bool Widening::widen(const Store &Before, Sym FirstNew) {
  bool Grew = false;
  for (const Store::Difference &D : Before.compare(M.Now.Cells)) {
    ++Host.Work;
    bool CellGrew = false;
    // Alternatives that the iteration has ruled out are no change.
    const auto Narrowed = [&](Value Each) {
      return V.transform(Each, [](Value Leaf) { return Leaf; });
    };
    const Value Old = Narrowed(D.Mine), New = Narrowed(D.Theirs);
    M.set(D.Cell, Old == New ? D.Mine : widenCell(D.Cell, Old, New, FirstNew, CellGrew));
    // Each iteration has cells of its own, so those cannot be waited for.
    const Cell &C = M.cell(D.Cell);
    const Symbol::Kind Owner = V.symbol(C.Owner).Is;
    const bool Lasts = C.Owner < FirstInLoop || Owner == Symbol::Global || Owner == Symbol::Local;
    const bool PerIteration = C.Variable || C.namesSymbol();
    Grew |= CellGrew && Lasts && !PerIteration;
  }
  Host.releaseDropped();
  return Grew;
}

Value Widening::widenCell(CellId Id, Value Old, Value New, Sym FirstNew, bool &Grew) {
  const Cell &C = M.cell(Id);
  const bool NamesSymbol = C.namesSymbol();
  const Symbol::Kind Owner = V.symbol(C.Owner).Is;
  const bool Fresh = Owner == Symbol::Heap || Host.isTracked(C.Owner);
  if ((Fresh && C.Owner >= FirstNew) || (NamesSymbol && C.Offset >= FirstNew)) {
    // The conditions of one iteration mean nothing in the next.
    if (!V.isChoice(New))
      return New;
    V.Dropped.push_back(New);
    return Unknown;
  }
  if (NamesSymbol && New == Absent && C.Offset >= FirstInLoop)
    return Absent;

  const Sym Base = V.baseOf(V.succeeded(New)), OldBase = V.baseOf(V.succeeded(Old));
  const Symbol::Kind Is = V.symbol(Base).Is;
  if (Base >= FirstNew && Is >= Symbol::Heap && Is != Symbol::Literal && OldBase >= FirstInLoop &&
      V.symbol(OldBase).Is == Is && V.offsetOf(V.succeeded(New)) == V.offsetOf(V.succeeded(Old))) {
    Grew = Known.try_emplace(Id, Widened{.HoldsNewest = true}).second;
    return New;
  }
  if (C.Is == Cell::Scalar && !C.Variable)
    return widenScalar(Id, Old, New, Grew);

  if (C.Holds)
    return widenFact(Id, New, Grew);
  Grew = Known.try_emplace(Id).second;
  if (C.Is == Cell::Fill)
    return V.fresh(Symbol::Input, {});
  V.Dropped.insert(V.Dropped.end(), {Old, New});
  return Absent;
}

Value Widening::widenFact(CellId Id, Value New, bool &Grew) {
  const Fact::Widen How = M.cell(Id).Holds->Widens;
  if (How == Fact::Widen::KeepsFirstChange && !V.isChoice(New) && Settled.insert(Id).second) {
    Grew = true;
    return New;
  }
  Grew = Known.try_emplace(Id).second && How != Fact::Widen::UnknownAtOnce;
  if (How == Fact::Widen::SharesOwner)
    Host.OnEscape(M.cell(Id).Owner, Escape::Shared);
  return How == Fact::Widen::FreshUnknown ? V.fresh(Symbol::Input, {}) : Unknown;
}

bool Widening::advancesBy(Value Old, Value New, int64_t Step) {
  return V.isTerm(Old) && llvm::all_of(V.alternatives(New), [&](const Alternative &A) {
           const std::optional<int64_t> Added = V.asConstant(V.subtract(A.Is, Old));
           return Added && *Added % Step == 0 && *Added / Step >= 0;
         });
}

Value Widening::widenScalar(CellId Id, Value Old, Value New, bool &Grew) {
  Old = V.succeeded(Old);
  New = V.succeeded(New);
  const auto [Entry, IsFirst] = Known.try_emplace(Id);
  Widened &How = Entry->second;
  Grew = IsFirst || std::exchange(How.HoldsNewest, false);
  // A status that is set in every iteration stays a success.
  if (Old == New) {
    Known.erase(Id);
    Grew = false;
    return New;
  }
  if (IsFirst && V.isTerm(Old) && V.isTerm(New)) {
    How.Step = V.asConstant(V.subtract(New, Old)).value_or(0);
    How.Step = How.Step <= -Range::Far || How.Step >= Range::Far ? 0 : How.Step;
  }
  if (IsFirst)
    How.Base = V.baseOf(V.alternatives(Old).front().Is);
  if (How.Step && !advancesBy(Old, New, How.Step)) {
    How.Step = 0;
    Grew = true;
  }
  const auto Stays = [&](Value Each) {
    return llvm::all_of(V.alternatives(Each),
                        [&](const Alternative &A) { return V.baseOf(A.Is) == How.Base; });
  };
  if (How.Base && !(Stays(Old) && Stays(New))) {
    How.Base = NoSym;
    Grew = true;
  }

  if (How.Step) {
    const Value Iterations = V.fresh(Symbol::Guess, {ir::Type::Unsigned});
    return V.add(IsFirst ? New : Old,
                 V.compute(ir::Operator::Multiply, Iterations, V.constant(How.Step), {}));
  }
  if (How.Base)
    return V.add(V.of(How.Base), V.fresh(Symbol::Guess, {}));
  V.Dropped.insert(V.Dropped.end(), {Old, New});
  return V.fresh(Symbol::Guess, M.cell(Id).Ty);
}

} // namespace cllint::symbolic
