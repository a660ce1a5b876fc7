// Making values and taking them apart.
#include "symbolic/Values.h"

#include "support/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::symbolic {
namespace {

size_t hashOf(uint8_t Kind, int64_t Constant, llvm::ArrayRef<Values::Part> Parts) {
  uint64_t Hash = mixOrigin(Kind, Constant);
  for (const Values::Part &P : Parts)
    Hash = mixOrigin(Hash + P.Id, P.Amount);
  return Hash >> 1;
}

} // namespace

Values::Values(Guards &G, const Guard &Path)
    : G(G), Path(Path), Symbols(1), Nodes(2, {Node::Special}), Table(512), Atoms(1) {}

Sym Values::addSymbol(const Symbol &S) {
  Symbol &New = Symbols.emplace_back(S);
  Alone.push_back(Absent);
  if (New.isPlace()) {
    New.IsAddress = true;
    New.Bounds.Low = 1;
  }
  return static_cast<Sym>(Symbols.size() - 1);
}

Value Values::fresh(Symbol::Kind Is, ir::Type Ty, uint64_t Origin, bool FromStart,
                    CellId ReadFrom) {
  Symbol S{.Is = Is,
           .IsAddress = Ty.isAddress(),
           .FromStart = FromStart,
           .HandleTag = Ty.handleTag(),
           .ReadFrom = ReadFrom,
           .Origin = Origin,
           .Since = FromStart ? nullptr : Running};
  if (Ty.Is == ir::Type::Bool)
    S.Bounds = {0, 1};
  else if (Ty.Is != ir::Type::Signed && Ty.Is != ir::Type::Float)
    S.Bounds.Low = 0;
  return of(addSymbol(S));
}

Value Values::tracedTo(Value Fresh, Value Cause) {
  if (isTerm(Cause) && !parts(Cause).empty() && !symbol(parts(Cause).front().Id).isPlace())
    Symbols[parts(Fresh).front().Id].Since = symbol(parts(Cause).front().Id).Since;
  return Fresh;
}

Value &Values::slotFor(Node::Kind Is, int64_t Constant, llvm::ArrayRef<Part> Parts) {
  if (Is == Node::Term && Parts.empty() && static_cast<uint64_t>(Constant) < Small.size())
    return Small.at(Constant);
  if (Is == Node::Term && !Constant && Parts.size() == 1 && Parts.front().Amount == 1)
    return Alone[Parts.front().Id];
  const auto Probe = [&](uint32_t Hash, auto Matches) -> Slot & {
    for (size_t At = Hash;; ++At)
      if (Slot &Each = Table[At & (Table.size() - 1)];
          !Each.Holds || (Each.Hash == Hash && Matches(Nodes[Each.Holds])))
        return Each;
  };
  if (2 * SlotsInUse > Table.size())
    for (const Slot &Each : std::exchange(Table, std::vector<Slot>(2 * Table.size())))
      if (Each.Holds)
        Probe(Each.Hash, [](const Node &) { return false; }) = Each;
  const uint32_t Hash = hashOf(Is, Constant, Parts);
  Slot &Found = Probe(Hash, [&](const Node &N) {
    return N.Constant == Constant && N.Is == Is && N.Parts == Parts;
  });
  SlotsInUse += !Found.Holds;
  Found.Hash = Hash;
  return Found.Holds;
}

Value Values::intern(Node::Kind Is, int64_t Constant, llvm::ArrayRef<Part> Parts) {
  Value &Known = slotFor(Is, Constant, Parts);
  if (Known)
    return Known;
  CL_LINT_ASSERT(Is != Node::Term || std::ranges::is_sorted(Parts, {}, &Part::Id),
                 "a term has one form");
  Node New{Is, NoSym, Constant, Parts};
  const auto IsAddress = [&](const Part &P) { return Symbols[P.Id].IsAddress; };
  if (Is == Node::Term && llvm::count_if(Parts, IsAddress) == 1)
    if (const Part *Address = llvm::find_if(Parts, IsAddress); Address->Amount == 1)
      New.Base = Address->Id;
  if (!Parts.empty())
    New.Parts = Parts.copy(Arena);
  Nodes.push_back(New);
  return Known = static_cast<Value>(Nodes.size() - 1);
}

Value Values::outcome(CallId Call, Value IfSucceeded, Value IfFailed) {
  if (IfSucceeded == IfFailed || IfSucceeded == Unknown)
    return IfSucceeded;
  CL_LINT_ASSERT(Call, "an outcome is that of a call");
  return intern(Node::Outcome, Call, {pack(IfSucceeded, Never), pack(IfFailed, Never)});
}

Value Values::choice(Alternatives Among) {
  llvm::SmallVector<Part, 8> Parts;
  bool Fits = true;
  const auto Add = [&](Value Leaf, Guard When) {
    if (!G.meet(When, Path))
      return;
    Part *const Same = llvm::find_if(Parts, [&](const Part &P) { return unpack(P).Is == Leaf; });
    if (Same == Parts.end())
      Parts.push_back(pack(Leaf, When));
    else if (G.isLargerThan(unpack(*Same).When, 4 * limits::guardNodes(G.nodes())))
      Fits = false;
    else
      Same->Amount = G.either(unpack(*Same).When, When);
  };
  for (const Alternative &Outer : Among)
    for (const Alternative &Inner : alternatives(Outer.Is))
      Add(Inner.Is, G.both(Outer.When, Inner.When));
  if (Parts.size() <= 1)
    return Parts.empty() ? Unknown : unpack(Parts.front()).Is;

  Fits &= Parts.size() <= limits::Alternatives;
  for (Part &P : Parts) {
    if (Fits)
      P.Amount = G.simplify(unpack(P).When, Path);
    Fits = Fits && !G.isLargerThan(unpack(P).When, limits::guardNodes(G.nodes()));
  }
  if (Fits) {
    llvm::sort(Parts, [](const Part &A, const Part &B) { return A.Id < B.Id; });
    return intern(Node::Choice, 0, Parts);
  }
  // Which call set a status matters less than what it holds if all went well.
  if (llvm::any_of(Parts, [&](const Part &P) { return Nodes[P.Id].Is == Node::Outcome; })) {
    for (Alternative &Each : Among) {
      forEachOutcome(Each.Is, [&](const Outcome &O) { Untied.push_back(O.Call); });
      Each.Is = succeeded(Each.Is);
    }
    return choice(std::move(Among));
  }
  for (const Part &P : Parts)
    Dropped.push_back(unpack(P).Is);
  return Unknown;
}

Value Values::select(Guard If, Value Then, Value Else) {
  if (If == Always || Then == Else)
    return Then;
  return If == Never ? Else : choice({{Then, If}, {Else, G.negate(If)}});
}

Value Values::boolean(Guard Holds) { return select(Holds, constant(1), constant(0)); }

std::optional<Values::Outcome> Values::asOutcome(Value V) const {
  const Node &N = Nodes[V];
  if (N.Is != Node::Outcome)
    return std::nullopt;
  return Outcome{static_cast<CallId>(N.Constant), unpack(N.Parts[0]).Is, unpack(N.Parts[1]).Is};
}

std::optional<int64_t> Values::asConstant(Value V) const {
  return isTerm(V) && Nodes[V].Parts.empty() ? std::optional(Nodes[V].Constant) : std::nullopt;
}

Value Values::offsetOf(Value Term) {
  return baseOf(Term) ? combine(Term, of(baseOf(Term)), -1) : Unknown;
}

Alternatives Values::alternatives(Value V) const {
  if (!isChoice(V))
    return {{V, Always}};
  Alternatives Found;
  for (const Part &P : Nodes[V].Parts)
    Found.push_back(unpack(P));
  return Found;
}

void Values::forEachBase(Value V, llvm::function_ref<void(Sym)> Each) const {
  const Node N = Nodes[V];
  if (N.Base)
    Each(N.Base);
  else if (N.Is == Node::Outcome)
    forEachBase(unpack(N.Parts[0]).Is, Each);
  else if (N.Is == Node::Choice)
    for (const Part &P : N.Parts)
      forEachBase(unpack(P).Is, Each);
}

void Values::forEachOutcome(Value V, llvm::function_ref<void(const Outcome &)> Each) const {
  if (Nodes[V].Is <= Node::Term)
    return;
  for (const Alternative &A : alternatives(V))
    if (const std::optional<Outcome> Found = asOutcome(A.Is); Found && G.meet(A.When, Path))
      Each(*Found);
}

Value Values::transform(Value V, llvm::function_ref<Value(Value)> Each) {
  if (!isChoice(V))
    return Each(V);
  Alternatives Results;
  bool Changed = false;
  for (const Alternative &A : alternatives(V)) {
    const bool Possible = G.meet(A.When, Path);
    if (Possible)
      Results.push_back({Each(A.Is), A.When});
    Changed |= !Possible || Results.back().Is != A.Is;
  }
  return Changed ? choice(std::move(Results)) : V;
}

Value Values::settle(Value V, CallId Failed) {
  if (Nodes[V].Is <= Node::Term)
    return V;
  return transform(V, [&](Value Leaf) {
    const std::optional<Outcome> O = asOutcome(Leaf);
    return !O ? Leaf : O->Call == Failed ? O->IfFailed : O->IfSucceeded;
  });
}

} // namespace cllint::symbolic
