// From comparisons to guards. Every comparison becomes `sum < constant`, and the guards for one
// sum are built so that a lower threshold implies a higher one: `n == 1` then excludes `n > 2`
// with no solver.
#include "symbolic/Values.h"

#include "support/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::symbolic {

using ir::Operator;

Guard Values::addGuess() {
  Atoms.emplace_back();
  return G.addAtom();
}

void Values::takeAsSet(Value Input) {
  const Sym Id = isTerm(Input) ? baseOf(Input) : NoSym;
  if (Id && Symbols[Id].Is == Symbol::Input && Input == of(Id) && !Thresholds.contains(Input))
    Symbols[Id].Bounds.Low = 1;
}

Guard Values::truth(Value V) {
  Guard Holds = Never;
  for (const Alternative &A : alternatives(V)) {
    const Guard Leaf = isTerm(A.Is) ? G.negate(equal(A.Is, constant(0))) : addGuess();
    Holds = G.either(Holds, G.both(A.When, Leaf));
    if (G.isLargerThan(Holds, limits::pathNodes(0)))
      return addGuess();
  }
  return Holds;
}

Guard Values::below(Value Variable, int64_t Limit) {
  const Range Bounds = range(Variable);
  if (Bounds.Low > -Range::Far && Limit <= Bounds.Low)
    return Never;
  if (Bounds.High < Range::Far && Limit > Bounds.High)
    return Always;
  std::map<int64_t, Guard> &Known = Thresholds[Variable];
  const auto Above = Known.lower_bound(Limit);
  if (Above != Known.end() && Above->first == Limit)
    return Above->second;
  if (Known.size() >= limits::Thresholds)
    return Known[Limit] = addGuess();

  // Two sums that share a symbol, and two symbols of one origin, are related in unknown ways.
  const bool Firm = !anySymbol(Variable, [&](Sym S) { return Symbols[S].Is == Symbol::Guess; });
  anySymbol(Variable, [&](Sym S) {
    if (const uint64_t Origin = Symbols[S].Origin)
      if (Sym &First = Tested.try_emplace(Origin, S).first->second; First != S)
        First = NoSym;
    const Symbol &Head = Symbols[parts(Variable).front().Id];
    const bool IsBit = Head.Op == Operator::And && Head.Right == constant(0);
    // The bits of one value are independent, so they count as one sum.
    if (const Value Sum = IsBit ? Head.Left : Variable; Firm && !(IsBit && &Symbols[S] == &Head))
      if (Value &First = TestedIn.try_emplace(S, Sum).first->second; First != Sum)
        First = Unknown;
    return false;
  });
  const Guard Lower = Above == Known.begin() ? Never : std::prev(Above)->second;
  const Guard Upper = Above == Known.end() ? Always : Above->second;
  Atoms.push_back({Variable, Limit});
  return Known[Limit] = G.choose(G.addAtom(), Upper, Lower);
}

Guard Values::less(Value Left, Value Right) {
  const Value Difference = combine(Left, Right, -1);
  const int64_t Constant = constantPart(Difference), Step = stride(Difference);
  if (!Step)
    return Constant < 0 ? Always : Never;
  if (Constant <= -Range::Far || Constant >= Range::Far ||
      std::ranges::count(parts(Difference), INT64_MIN, &Part::Amount))
    return truth(derive(Operator::Less, Left, Right, 0, {0, 1}));
  // One canonical sum serves `a < b` and `b < a`, and `4 * n < 8` as well as `n < 2`.
  const bool Flipped = parts(Difference).back().Amount < 0;
  llvm::SmallVector<Part, 8> Sum(parts(Difference));
  for (Part &P : Sum)
    P.Amount /= Flipped ? -Step : Step;
  const Value Variable = term(0, Sum);
  return Flipped ? G.negate(below(Variable, llvm::divideFloorSigned(Constant, Step) + 1))
                 : below(Variable, llvm::divideCeilSigned(-Constant, Step));
}

/// Decides on pointers with different bases, unless they are handles from outside.
std::optional<Guard> Values::sameBase(const Symbol &A, const Symbol &B) {
  if (!A.isPlace() && !B.isPlace() && (A.HandleTag || !A.FromStart || !B.FromStart))
    return std::nullopt;
  // A view may lie at the address of other storage, or of another view.
  const auto IsApart = [](const Symbol &S) {
    return S.Is != Symbol::View && (S.isPlace() || S.FromStart);
  };
  const auto MayBeNamed = [](const Symbol &Place, const Symbol &Other) {
    return !Other.isPlace() && (Place.Is == Symbol::Global || Place.Is == Symbol::Function);
  };
  if (MayBeNamed(A, B) || MayBeNamed(B, A))
    return std::nullopt;
  return IsApart(A) && IsApart(B) ? Never : addGuess();
}

/// Takes a test of flags apart, so that `f & A` and `(f & (A | B)) == A` speak of the same bits.
std::optional<Guard> Values::equalBits(Value Flags, int64_t Wanted) {
  const auto [Ones, Zeros] = knownBits(Flags);
  if ((Ones & ~Wanted) || (Zeros & Wanted))
    return Never;
  if (parts(Flags).size() != 1 || Flags != of(parts(Flags).front().Id))
    return std::nullopt;
  const Symbol &S = Symbols[parts(Flags).front().Id];
  if (S.Op == Operator::Or && !Wanted) {
    const Guard First = equal(S.Left, constant(0));
    return G.both(First, equal(S.Right, constant(0)));
  }
  const uint64_t Mask = S.Op == Operator::And ? asConstant(S.Right).value_or(-1) : -1;
  if (std::popcount(Mask) > 8)
    return std::nullopt;
  Guard All = Always;
  for (uint64_t Left = Mask; Left; Left &= Left - 1) {
    const Guard Clear =
        below(derive(Operator::And, S.Left, constant(0), 1 + std::countr_zero(Left), {0, 1}), 1);
    All = G.both(All, Wanted & Left & -Left ? G.negate(Clear) : Clear);
  }
  return All;
}

Guard Values::equal(Value Left, Value Right) {
  if (Left == Right)
    return Always;
  const Sym A = baseOf(Left), B = baseOf(Right);
  const auto IsPlace = [&](Sym S) { return S && Symbols[S].isPlace(); };
  if ((IsPlace(A) && asConstant(Right)) || (IsPlace(B) && asConstant(Left)))
    return Never;
  for (const auto &[One, Other] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (const Symbol &S = Symbols[baseOf(One)];
        S.Is == Symbol::View && S.Left && baseOf(S.Left) == baseOf(Other))
      return equal(add(S.Left, offsetOf(One)), Other);
  if (A && B && A != B)
    if (const std::optional<Guard> Same = sameBase(Symbols[A], Symbols[B]))
      return *Same;
  if (const std::optional<int64_t> Wanted = asConstant(Right))
    if (const std::optional<Guard> Same = equalBits(Left, *Wanted))
      return *Same;
  const Guard Lower = less(Left, Right);
  return G.negate(G.either(Lower, less(Right, Left)));
}

Guard Values::compare(Operator Op, Value Left, Value Right, ir::Type Ty) {
  // A large unsigned constant is kept as a negative number, which would order wrongly.
  const auto Wraps = [&](Value V) { return asConstant(V).value_or(0) < 0; };
  if (Ty.Is != ir::Type::Signed && (Wraps(Left) || Wraps(Right)) && !baseOf(Left) &&
      !baseOf(Right)) {
    const Guard Holds =
        truth(derive(Op == Operator::NotEqual ? Operator::Equal : Op, Left, Right, 1, {0, 1}));
    return Op == Operator::NotEqual ? G.negate(Holds) : Holds;
  }
  switch (Op) {
  case Operator::Equal:
    return equal(Left, Right);
  case Operator::NotEqual:
    return G.negate(equal(Left, Right));
  case Operator::Less:
    return less(Left, Right);
  default:
    return G.negate(less(Right, Left));
  }
}

bool Values::anySymbol(Value Term, llvm::function_ref<bool(Sym)> Test) const {
  llvm::SmallVector<Value, 8> Waiting{Term};
  llvm::SmallDenseSet<Sym, 8> Seen;
  while (!Waiting.empty()) {
    for (const Part &P : parts(Waiting.pop_back_val())) {
      const Symbol &S = Symbols[P.Id];
      if (!Seen.insert(P.Id).second)
        continue;
      if (Test(P.Id))
        return true;
      if (S.Is == Symbol::Derived)
        Waiting.append({S.Left, S.Right});
    }
  }
  return false;
}

bool Values::isGuess(Value Term) const {
  return !isTerm(Term) || anySymbol(Term, [&](Sym S) {
    const auto Twin = Symbols[S].Origin ? Tested.find(Symbols[S].Origin) : Tested.end();
    return Symbols[S].Is == Symbol::Guess || (Twin != Tested.end() && !Twin->second);
  });
}

bool Values::isGuess(Atom A) const {
  // One symbol that no other sum has is enough to let the test go either way.
  const auto IsFree = [&](Sym S) {
    return Symbols[S].Is != Symbol::Derived && TestedIn.lookup(S) != Unknown;
  };
  return Atoms[A].Forgotten || isGuess(Atoms[A].Tests) || !anySymbol(Atoms[A].Tests, IsFree);
}

bool Values::testsResult(Atom A) const {
  return anySymbol(Atoms[A].Tests, [&](Sym S) { return Symbols[S].Is == Symbol::Result; });
}

bool Values::testsLaterValue(Atom A) const {
  return anySymbol(Atoms[A].Tests, [&](Sym S) { return Symbols[S].Since != nullptr; });
}

} // namespace cllint::symbolic
