#include "symbolic/Guards.h"

#include "support/Assert.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace cllint::symbolic {

namespace {

/// Dropping atoms from a diagram can take exponential space, and is given up past this.
constexpr size_t MostNewNodes = 2000;
/// More would not stay in the processor's cache.
constexpr size_t MostMemos = 1 << 14;

uint8_t saturated(unsigned Count) { return std::min<unsigned>(Count, UINT8_MAX); }

} // namespace

Guards::Guards() : Nodes{{0, Never, Never, Always}, {0, Always, Always, Never}}, Memos(1024) {}

Guard Guards::addAtom() {
  Levels.emplace_back();
  return make(Levels.size() - 1, Always, Never);
}

Guard &Guards::slotFor(const Level &In, Guard High, Guard Low) {
  for (uint64_t At = (uint64_t{High} << 32 | Low) * 0x9e3779b97f4a7c15ULL >> 38;; ++At)
    if (Guard &Each = Slots[In.Start + (At & (In.Size - 1))];
        !Each || (Nodes[Each].High == High && Nodes[Each].Low == Low))
      return Each;
}

void Guards::grow(Level &Full) {
  const Level Old = std::exchange(
      Full, {static_cast<uint32_t>(Slots.size()), std::max(4 * Full.Size, 8U), Full.Used});
  Slots.resize(Slots.size() + Full.Size);
  for (const Guard Each : llvm::ArrayRef(Slots).slice(Old.Start, Old.Size))
    if (Each)
      slotFor(Full, Nodes[Each].High, Nodes[Each].Low) = Each;
}

Guard Guards::make(Atom Top, Guard High, Guard Low) {
  if (High == Low)
    return High;
  CL_LINT_ASSERT(Top > Nodes[High].Top && Top > Nodes[Low].Top, "the newest atom is at the top");
  Level &In = Levels[Top];
  if (2 * In.Used == In.Size)
    grow(In);
  Guard &Known = slotFor(In, High, Low);
  if (Known)
    return Known;
  ++In.Used;
  const Node &One = Nodes[High], &Other = Nodes[Low];
  const unsigned Size = std::min<unsigned>(1 + One.Size + Other.Size, UINT16_MAX);
  Nodes.push_back({Top, High, Low, Never, 0, static_cast<uint16_t>(Size),
                   Size < UINT16_MAX && One.IsExact && Other.IsExact && !(One.Size && Other.Size),
                   saturated(1 + std::max(One.Fewest, Other.Fewest))});
  if (Nodes.size() > Memos.size() && Memos.size() < MostMemos)
    Memos.assign(4 * Memos.size(), {});
  return Known = static_cast<Guard>(Nodes.size() - 1);
}

Guards::Memo &Guards::memo(Guard A, Guard B, Guard C) {
  const uint64_t Mixed = (A * 0x9e3779b1ULL + B) * 0x85ebca6bULL + C;
  return Memos[(Mixed * 0x9e3779b97f4a7c15ULL >> 40) & (Memos.size() - 1)];
}

Guard Guards::flip(Guard A) {
  const Guard High = negate(Nodes[A].High), Low = negate(Nodes[A].Low);
  const Guard Result = make(Nodes[A].Top, High, Low);
  Nodes[Result].Opposite = A;
  return Nodes[A].Opposite = Result;
}

Guard Guards::split(Guard If, Guard Then, Guard Else) {
  if (const Memo &M = memo(If, Then, Else); M.A == If && M.B == Then && M.C == Else)
    return M.Result;
  const Atom Top = std::max({Nodes[If].Top, Nodes[Then].Top, Nodes[Else].Top});
  const Guard High = choose(high(If, Top), high(Then, Top), high(Else, Top));
  const Guard Low = choose(low(If, Top), low(Then, Top), low(Else, Top));
  const Guard Result = make(Top, High, Low);
  memo(If, Then, Else) = {If, Then, Else, Result};
  return Result;
}

bool Guards::search(Guard A, Guard B, Guard Value) {
  // `split` never remembers a constant condition, so this key is free.
  if (const Memo &M = memo(Value, A, B); M.A == Value && M.B == A && M.C == B)
    return M.Result;
  const Atom Top = std::max(Nodes[A].Top, Nodes[B].Top);
  const bool Result =
      canHold(high(A, Top), high(B, Top), Value) || canHold(low(A, Top), low(B, Top), Value);
  memo(Value, A, B) = {Value, A, B, Result ? Always : Never};
  return Result;
}

Guard Guards::simplify(Guard G, Guard Care) {
  return restrict(G, Care, Nodes.size() + MostNewNodes);
}

Guard Guards::restrict(Guard G, Guard Care, size_t Limit) {
  if (G <= Always || Care <= Always || Nodes.size() > Limit)
    return G;
  if (G == Care)
    return Always;
  // `split` never remembers equal arms, so this key is free.
  if (const Memo &M = memo(G, Care, Care); M.A == G && M.B == Care && M.C == Care)
    return M.Result;
  const Atom Top = std::max(Nodes[G].Top, Nodes[Care].Top);
  const Guard CareHigh = high(Care, Top), CareLow = low(Care, Top);
  Guard Result = Never;
  if (Nodes[G].Top != Top) {
    Result = restrict(G, either(CareHigh, CareLow), Limit);
  } else if (CareHigh == Never || CareLow == Never) {
    Result = CareHigh == Never ? restrict(Nodes[G].Low, CareLow, Limit)
                               : restrict(Nodes[G].High, CareHigh, Limit);
  } else {
    const Guard High = restrict(Nodes[G].High, CareHigh, Limit);
    Result = make(Top, High, restrict(Nodes[G].Low, CareLow, Limit));
  }
  memo(G, Care, Care) = {G, Care, Care, Result};
  return Result;
}

Guard Guards::exists(Guard G, llvm::function_ref<bool(Atom)> Chosen) {
  llvm::DenseMap<uint32_t, Guard> Done;
  const size_t Limit = Nodes.size() + 4 * MostNewNodes;
  const auto Visit = [&](const auto &Self, Guard Part) -> Guard {
    if (Part <= Always)
      return Part;
    if (const auto Found = Done.find(Part); Found != Done.end())
      return Found->second;
    const Node N = Nodes[Part];
    const Guard High = Self(Self, N.High), Low = Self(Self, N.Low);
    if (Nodes.size() > Limit)
      return Always;
    const Guard Result = Chosen(N.Top) ? either(High, Low) : make(N.Top, High, Low);
    return Done[Part] = Result;
  };
  return Visit(Visit, G);
}

void Guards::walk(Guard G, auto Each) {
  ++Visits;
  llvm::SmallVector<Guard, 64> Waiting{G};
  while (!Waiting.empty()) {
    Node &N = Nodes[Waiting.pop_back_val()];
    if (!N.Top || std::exchange(N.Visit, Visits) == Visits)
      continue;
    if (!Each(N))
      return;
    Waiting.append({N.High, N.Low});
  }
}

std::vector<Atom> Guards::support(Guard G) {
  std::vector<Atom> Found;
  walk(G, [&](const Node &N) { return Found.push_back(N.Top), true; });
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

void Guards::forEachConjunction(Guard G,
                                llvm::function_ref<bool(llvm::ArrayRef<Literal>)> Each) const {
  llvm::SmallVector<Literal, 16> Chosen;
  const auto Visit = [&](const auto &Self, Guard Part) -> bool {
    if (Part <= Always)
      return Part == Never || Each(Chosen);
    for (const bool Holds : {true, false}) {
      Chosen.emplace_back(Nodes[Part].Top, Holds);
      if (!Self(Self, Holds ? Nodes[Part].High : Nodes[Part].Low))
        return false;
      Chosen.pop_back();
    }
    return true;
  };
  Visit(Visit, G);
}

bool Guards::countsMoreThan(Guard G, unsigned Limit) {
  unsigned Size = 0;
  walk(G, [&](const Node &) { return ++Size <= Limit; });
  Nodes[G].Fewest = saturated(Size);
  if (Size <= Limit) {
    Nodes[G].Size = Size;
    Nodes[G].IsExact = true;
  }
  return Size > Limit;
}

} // namespace cllint::symbolic
