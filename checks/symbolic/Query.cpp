#include "symbolic/Query.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::symbolic {

bool Query::proves(Value A, Value B, llvm::function_ref<Guard(Value, Value)> Relation) const {
  A = M.pick(A);
  B = M.pick(B);
  return V.isTerm(A) && V.isTerm(B) && M.proves(Relation(A, B));
}

bool Query::areEqual(Value A, Value B) const {
  return proves(A, B, [&](Value X, Value Y) { return V.equal(X, Y); });
}

bool Query::areDifferent(Value A, Value B) const {
  return proves(A, B, [&](Value X, Value Y) { return M.G.negate(V.equal(X, Y)); });
}

bool Query::mayBeSame(Value A, Value B) const {
  const auto IsLost = [&](Value Each) { return V.isGuess(M.pick(Each)); };
  return areEqual(A, B) || (IsLost(A) && IsLost(B));
}

bool Query::isLess(Value A, Value B) const {
  return proves(A, B, [&](Value X, Value Y) { return V.less(X, Y); });
}

Value Query::times(Value A, int64_t Factor) const {
  return V.compute(ir::Operator::Multiply, M.pick(A), V.constant(Factor), {});
}

Value Query::product(Value A, Value B) const {
  A = M.pick(A);
  if (V.asConstant(A) == 0 || !V.isTerm(A) || !isKnown(B))
    return V.asConstant(A) == 0 ? A : Unknown;
  Value Sum = times(B, V.constantPart(A));
  for (const Values::Part &Each : V.parts(A))
    Sum = V.add(Sum, times(V.compute(ir::Operator::Multiply, V.of(Each.Id), M.pick(B), sizeType()),
                           Each.Amount));
  return Sum;
}

int64_t Query::shrinksBy(Value Size, Value Offset) const {
  Size = M.pick(Size);
  Offset = M.pick(Offset);
  if (!V.isTerm(Size) || !V.isTerm(Offset) || V.parts(Offset).size() != 1 ||
      V.parts(Offset).front().Amount != 1)
    return 0;
  // Two calls of one getter give two symbols of one origin.
  const Sym Start = V.parts(Offset).front().Id;
  for (const Values::Part &Each : V.parts(Size))
    if (Each.Amount < 0 && (Each.Id == Start || (symbol(Start).Origin &&
                                                 symbol(Each.Id).Origin == symbol(Start).Origin)))
      return -Each.Amount;
  return 0;
}

bool Query::exceeds(Value A, Value B) const {
  A = M.pick(A);
  B = M.pick(B);
  if (!V.isTerm(A) || !V.isTerm(B))
    return false;
  // `4 * n` exceeds `n`; `n + m` need not, since `m` may be an offset that is always 0.
  const Value Excess = V.subtract(A, B);
  const auto Scales = [&](const Values::Part &More) {
    return More.Amount > 0 && llvm::any_of(V.parts(B), [&](const Values::Part &Less) {
             return Less.Id == More.Id && Less.Amount > 0;
           });
  };
  if (!V.parts(Excess).empty() && V.constantPart(Excess) >= 0 &&
      llvm::all_of(V.parts(Excess), Scales))
    return true;
  return V.asConstant(Excess) ? V.constantPart(Excess) > 0 : !V.isGuess(Excess) && isLess(B, A);
}

bool Query::isAtLeast(Value A, Value B) const {
  const Value Excess = V.subtract(M.pick(A), M.pick(B));
  const auto Adds = [](const Values::Part &P) { return P.Amount > 0; };
  return V.isTerm(Excess) && V.constantPart(Excess) >= 0 && llvm::all_of(V.parts(Excess), Adds);
}

bool Query::overlap(Value Start, Value Bytes, Value OtherStart, Value OtherBytes) const {
  const auto Inside = [&](Value At, Value From, Value Length) {
    return isAtLeast(At, From) &&
           (M.pick(At) == M.pick(From) || exceeds(Length, V.subtract(M.pick(At), M.pick(From))));
  };
  return constant(Bytes) != 0 && constant(OtherBytes) != 0 &&
         (Inside(Start, OtherStart, OtherBytes) || Inside(OtherStart, Start, Bytes));
}

std::string Query::bytes(Value Size, llvm::StringRef Otherwise) const {
  const std::optional<int64_t> Number = constant(Size);
  return Number ? std::to_string(*Number) + (*Number == 1 ? " byte" : " bytes") : Otherwise.str();
}

bool Query::isHostData(Value Pointer) const {
  const Symbol::Kind Is = symbol(baseOf(Pointer)).Is;
  return (Is >= Symbol::Local && Is <= Symbol::Literal) || Is == Symbol::View;
}

Value Query::distance(Value From, Value To) const {
  From = M.pick(From);
  To = M.pick(To);
  return V.baseOf(From) && V.baseOf(From) == V.baseOf(To) ? V.subtract(To, From) : Unknown;
}

Value Query::room(Value Pointer) const {
  Pointer = M.pick(Pointer);
  const Sym Base = V.baseOf(Pointer);
  const Region *Storage = Host.findRegion(Base);
  if (!Storage || !V.symbol(Base).isPlace() || M.pick(Storage->Size) <= Unknown)
    return Unknown;
  return V.subtract(M.pick(Storage->Size), V.offsetOf(Pointer));
}

bool Query::isWholeVariable(Value Pointer, Value Bytes) const {
  return isZero(offsetOf(Pointer)) && areEqual(room(Pointer), Bytes);
}

bool Query::areApart(Value Address, Value Bytes, Value Other, Value OtherBytes) const {
  Bytes = M.pick(Bytes);
  return Host.areApart(Address, Bytes, Other, M.pick(OtherBytes));
}

Value Query::entry(Value List, int64_t Index, ir::Type Ty) const {
  return Host.load(V.add(M.pick(List), M.onTarget(Ty).Size * Index), Ty);
}

bool Query::isUninitialized(Value Of) const {
  Of = M.pick(Of);
  if (V.parts(Of).size() != 1 || !V.isTerm(Of))
    return false;
  const Sym Storage = V.symbol(V.parts(Of).front().Id).NeverSetIn;
  return Storage && !Host.region(Storage).Aliased && !Host.region(Storage).Strayed;
}

llvm::StringRef Query::nameOfUnset(Value Of) const {
  return isUninitialized(Of)
             ? M.text(Host.region(symbol(V.parts(M.pick(Of)).front().Id).NeverSetIn).Name)
             : "";
}

bool Query::isSetElsewhere(Value Unset) const {
  return Host.region(symbol(V.parts(M.pick(Unset)).front().Id).NeverSetIn).Writes;
}

Value Query::indexOf(Value Element) const {
  const Value Offset = M.cell(symbol(baseOf(Element)).ReadFrom).Variable;
  if (!Offset || V.parts(Offset).size() != 1)
    return Unknown;
  // An index into an array of known length is wrapped in its bounds.
  const Sym Index = V.parts(Offset).front().Id;
  return symbol(Index).Is == Symbol::Derived && symbol(Index).Op == ir::Operator::Opaque
             ? symbol(Index).Left
             : V.of(Index);
}

const ir::Instruction *Query::sourceOf(Value Of) const {
  Of = M.pick(Of);
  const Sym Id = V.isTerm(Of) && !V.asConstant(Of) ? V.parts(Of).front().Id : NoSym;
  return Id && Of == V.of(Id) && symbol(Id).Is == Symbol::Input ? symbol(Id).Since : nullptr;
}

bool Query::isWithinReach(Sym Id) const {
  return llvm::any_of(Host.holders(Id), [&](const Holder &H) {
    const Sym Owner = M.cell(H.Cell).Owner;
    const Region &Storage = Host.region(Owner);
    return symbol(Owner).Is != Symbol::Local || Storage.Exposed || Storage.Aliased;
  });
}

bool Query::hasReturned(Sym Storage, SiteId At) const {
  const ir::Function *Owner =
      symbol(Storage).Is == Symbol::Local ? Host.region(Storage).Frame : nullptr;
  while (Owner && At && M.site(At).In != Owner)
    At = M.site(At).Caller;
  return Owner && !At;
}

bool Query::cutsScalar(Value Pointer, int64_t Bytes) const {
  return Host.cutsScalar(M.pick(Pointer), Bytes);
}

Query::Writes Query::writesTo(Value Pointer, Value Bytes) const {
  return {Host.writes(Pointer, M.pick(Bytes)), Host.ForeignWrites};
}

std::optional<Query::Writes> Query::writesTo(Sym Storage) const {
  const Region *Known = Host.findRegion(Storage);
  if (!Known)
    return std::nullopt;
  const bool IsPrivate = V.symbol(Storage).isPlace() && !Known->Exposed;
  return Writes{Known->Writes, IsPrivate ? 0 : Host.ForeignWrites};
}

} // namespace cllint::symbolic
