// Operations on values. Symbolic arithmetic is taken not to overflow.
#include "symbolic/Values.h"

#include "support/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include <numeric>

namespace cllint::symbolic {
namespace {

using ir::Operator;

int64_t wrapping(Operator Op, int64_t Left, int64_t Right) {
  int64_t Result = 0;
  ir::fold(Op, Left, Right, {}, Result);
  return Result;
}

/// `Sum + Bound * Factor`, where a bound of `Far` in either direction stays that far.
int64_t stretch(int64_t Sum, int64_t Bound, int64_t Factor, int64_t Unbounded) {
  int64_t Product = 0;
  if (Sum == Unbounded || Bound <= -Range::Far || Bound >= Range::Far ||
      __builtin_mul_overflow(Bound, Factor, &Product) || __builtin_add_overflow(Sum, Product, &Sum))
    return Unbounded;
  return Sum <= -Range::Far || Sum >= Range::Far ? Unbounded : Sum;
}

} // namespace

Value Values::compute(Operator Op, Value Left, Value Right, ir::Type Ty, int64_t Which) {
  if (isTerm(Left) && isTerm(Right))
    return computeTerms(Op, Left, Right, Ty, Which);
  if (isChoice(Left) || isChoice(Right)) {
    Alternatives Results;
    for (const Alternative &L : alternatives(Left))
      for (const Alternative &R : alternatives(Right))
        if (const Guard When = G.both(L.When, R.When); G.meet(When, Path))
          Results.push_back({compute(Op, L.Is, R.Is, Ty, Which), When});
    return choice(std::move(Results));
  }
  // Of two calls whose statuses are combined, the later one is the one that may have failed.
  const std::optional<Outcome> L = asOutcome(Left), R = asOutcome(Right);
  if (const CallId Call = std::max(L ? L->Call : NoCall, R ? R->Call : NoCall))
    return outcome(Call, compute(Op, succeeded(Left), succeeded(Right), Ty, Which),
                   compute(Op, settle(Left, Call), settle(Right, Call), Ty, Which));
  if (Op < Operator::Equal)
    Dropped.insert(Dropped.end(), {Left, Right});
  return Unknown;
}

Value Values::combine(Value Left, Value Right, int64_t Factor) {
  llvm::SmallVector<Part, 8> Sum(parts(Left));
  for (const Part &P : parts(Right)) {
    const int64_t Amount = wrapping(Operator::Multiply, P.Amount, Factor);
    Part *At = llvm::find_if(Sum, [&](const Part &Each) { return Each.Id >= P.Id; });
    if (At != Sum.end() && At->Id == P.Id)
      At->Amount = wrapping(Operator::Add, At->Amount, Amount);
    else
      Sum.insert(At, {P.Id, Amount});
  }
  llvm::erase_if(Sum, [](const Part &P) { return P.Amount == 0; });
  if (Sum.size() > limits::SymbolsInTerm) {
    Dropped.insert(Dropped.end(), {Left, Right});
    return derive(Operator::Add, Left, Right, Factor % Range::Far, {});
  }
  return term(wrapping(Operator::Add, constantPart(Left),
                       wrapping(Operator::Multiply, constantPart(Right), Factor)),
              Sum);
}

Value Values::derive(Operator Op, Value Left, Value Right, int64_t Which, Range Bounds) {
  const int64_t Key = wrapping(Operator::Multiply, Which, 32) + static_cast<int>(Op);
  Value &Known = Derivations[{Left, Right, Key}];
  if (!Known) {
    // `Index` holds the depth of the chain of operations, which is cut so that walks stay short.
    Symbol S{.Is = Symbol::Derived, .Op = Op, .Left = Left, .Right = Right, .Bounds = Bounds};
    for (const Value Side : {Left, Right})
      for (const Part &P : parts(Side)) {
        const Symbol &From = Symbols[P.Id];
        S.Index = std::max(S.Index, From.Is == Symbol::Derived ? From.Index + 1 : 1);
      }
    if (S.Index > limits::DerivationDepth)
      S = {.Is = Symbol::Guess, .Bounds = Bounds};
    Known = of(addSymbol(S));
  }
  return Known;
}

Value Values::bitwise(Operator Op, Value Left, Value Right) {
  if (asConstant(Left) || (!asConstant(Right) && Left > Right))
    std::swap(Left, Right);
  const std::optional<int64_t> Mask = asConstant(Right);
  if (Left == Right)
    return Op == Operator::Xor ? constant(0) : Left;
  if (Mask == 0)
    return Op == Operator::And ? Right : Left;
  const Range L = range(Left), R = range(Right);
  if (Op == Operator::And && Mask) {
    const auto [Ones, Zeros] = knownBits(Left);
    if ((*Mask & ~(Ones | Zeros)) == 0)
      return constant(*Mask & Ones);
    // `(flags | OTHER) & WANTED` tests the same thing as `flags & WANTED`.
    if (const Symbol &S = Symbols[parts(Left).front().Id];
        S.Is == Symbol::Derived && S.Op == Operator::Or && Left == of(parts(Left).front().Id) &&
        asConstant(S.Right) && !(*asConstant(S.Right) & *Mask))
      return bitwise(Op, S.Left, Right);
  }
  Range Bounds;
  if (Op == Operator::And && (L.Low >= 0 || R.Low >= 0))
    Bounds = {0, R.Low >= 0 ? R.High : L.High};
  else if (Op == Operator::Or && (L.High < 0 || R.High < 0))
    Bounds.High = -1;
  else if (L.Low >= 0 && R.Low >= 0)
    Bounds.Low = Op == Operator::Or ? std::max(L.Low, R.Low) : 0;
  return derive(Op, Left, Right, 0, Bounds);
}

Value Values::computeTerms(Operator Op, Value Left, Value Right, ir::Type Ty, int64_t Which) {
  const std::optional<int64_t> L = asConstant(Left), R = asConstant(Right);
  if (int64_t Folded = 0; L && R && ir::fold(Op, *L, *R, Ty, Folded))
    return constant(Folded);
  if (Op == Operator::Add || Op == Operator::Subtract)
    return combine(Left, Right, Op == Operator::Add ? 1 : -1);
  if (Op >= Operator::Equal && Op != Operator::Opaque)
    return boolean(compare(Op, Left, Right, Ty));

  if (baseOf(Left) || baseOf(Right))
    Dropped.insert(Dropped.end(), {Left, Right});
  if (Op == Operator::Multiply && (L || R))
    return combine(constant(0), L ? Right : Left, L ? *L : *R);
  if (Op == Operator::ShiftLeft && R && *R >= 0 && *R < 32)
    return combine(constant(0), Left, int64_t{1} << *R);
  if (Op == Operator::And || Op == Operator::Or || Op == Operator::Xor)
    return bitwise(Op, Left, Right);
  if ((Op == Operator::Divide || Op == Operator::Remainder) && R > 0 && stride(Left) % *R == 0 &&
      constantPart(Left) % *R == 0) {
    llvm::SmallVector<Part, 8> Quotient(parts(Left));
    for (Part &P : Quotient)
      P.Amount /= *R;
    return Op == Operator::Divide ? term(constantPart(Left) / *R, Quotient) : constant(0);
  }

  Range Bounds;
  if (Op == Operator::Opaque ? Ty.Is == ir::Type::Bool : Ty.Is == ir::Type::Unsigned)
    Bounds = {0, Op == Operator::Opaque ? 1 : Range::Far};
  else if (Op != Operator::Opaque && range(Left).Low >= 0 && range(Right).Low >= 0)
    Bounds.Low = 0;
  if (Op == Operator::Remainder && R > 0) {
    const Value Rest = derive(Op, Left, Right, Which, {std::max(Bounds.Low, 1 - *R), *R - 1});
    Remainders[Left].insert(parts(Rest).front().Id);
    return Rest;
  }
  if (Op != Operator::Multiply)
    return derive(Op, Left, Right, Which, Bounds);
  // Constant factors come out, so that `w * h * 4` equals `4 * w * h`.
  int64_t Factor = 1;
  for (Value *Side : {&Left, &Right})
    if (const Part P = parts(*Side).front();
        parts(*Side).size() == 1 && !constantPart(*Side) && P.Amount > 0) {
      Factor = wrapping(Op, Factor, P.Amount);
      *Side = of(P.Id);
    }
  return combine(constant(0), derive(Op, std::min(Left, Right), std::max(Left, Right), 0, Bounds),
                 Factor);
}

Value Values::bounded(Value Index, int64_t Length) {
  return transform(Index, [&](Value Term) {
    if (!isTerm(Term) || asConstant(Term))
      return Term;
    const Range Known = range(Term);
    const Range Within{std::clamp<int64_t>(Known.Low, 0, Length - 1),
                       std::clamp<int64_t>(Known.High, 0, Length - 1)};
    return derive(Operator::Opaque, Term, constant(Length), INT32_MAX, Within);
  });
}

Range Values::range(Value Term) const {
  if (!isTerm(Term))
    return {};
  const int64_t Start = std::clamp(constantPart(Term), -Range::Far, Range::Far);
  Range Sum{Start, Start};
  for (const Part &P : parts(Term)) {
    const Range Each = Symbols[P.Id].Bounds;
    Sum.Low = stretch(Sum.Low, P.Amount > 0 ? Each.Low : Each.High, P.Amount, -Range::Far);
    Sum.High = stretch(Sum.High, P.Amount > 0 ? Each.High : Each.Low, P.Amount, Range::Far);
  }
  return Sum;
}

int64_t Values::stride(Value Term) const {
  int64_t Common = 0;
  for (const Part &P : parts(Term))
    Common = P.Amount == INT64_MIN ? 1 : std::gcd(Common, P.Amount);
  return Common;
}

int64_t Values::granule(Value Term) {
  int64_t Found = 1;
  const auto Include = [&](Value Divisor) {
    if (const int64_t By = asConstant(Divisor).value_or(0);
        By > 0 && std::max(By, Found) <= INT32_MAX)
      Found = std::lcm(Found, By);
  };
  if (parts(Term).size() == 1 && !constantPart(Term))
    if (const Symbol &S = Symbols[parts(Term).front().Id];
        S.Op == Operator::Divide && asConstant(S.Right) == stride(Term))
      Include(S.Right);
  for (const Sym Rest : Remainders.lookup(Term))
    if (Thresholds.contains(of(Rest)) && G.implies(Path, equal(of(Rest), constant(0))))
      Include(Symbols[Rest].Right);
  return Found;
}

std::pair<uint64_t, uint64_t> Values::knownBits(Value Term) const {
  if (const std::optional<int64_t> Number = asConstant(Term))
    return {*Number, ~*Number};
  if (!isTerm(Term) || constantPart(Term) || parts(Term).size() != 1 || parts(Term)[0].Amount != 1)
    return {0, 0};
  const Symbol &S = Symbols[parts(Term)[0].Id];
  if (S.Is != Symbol::Derived || (S.Op != Operator::And && S.Op != Operator::Or))
    return {0, 0};
  const auto [LeftOnes, LeftZeros] = knownBits(S.Left);
  const auto [RightOnes, RightZeros] = knownBits(S.Right);
  if (S.Op == Operator::And)
    return {LeftOnes & RightOnes, LeftZeros | RightZeros};
  return {LeftOnes | RightOnes, LeftZeros & RightZeros};
}

} // namespace cllint::symbolic
