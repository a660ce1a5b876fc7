// Conditions on a path, as binary decision diagrams.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstdint>
#include <vector>

namespace cllint::symbolic {

/// Equal conditions are the same number.
enum Guard : uint32_t { Never, Always };
using Atom = uint32_t;

/// The newest atom is at the top of a diagram, so extending a path costs one node.
class Guards {
public:
  Guards();

  /// A new condition, independent of all others. Atoms are numbered from 1.
  Guard addAtom();

  Guard choose(Guard If, Guard Then, Guard Else) {
    Then = Then == If ? Always : Then;
    Else = Else == If ? Never : Else;
    if (If == Always || Then == Else)
      return Then;
    if (If == Never)
      return Else;
    if (Then <= Always && Else <= Always)
      return Then == Always ? If : negate(If);
    return split(If, Then, Else);
  }
  Guard both(Guard A, Guard B) { return choose(A, B, Never); }
  Guard either(Guard A, Guard B) { return choose(A, Always, B); }
  Guard negate(Guard A) { return Nodes[A].Opposite || A == Always ? Nodes[A].Opposite : flip(A); }
  Guard without(Guard A, Guard B) { return choose(B, Never, A); }
  // These two build nothing.
  bool meet(Guard A, Guard B) { return canHold(A, B, Always); }
  bool implies(Guard A, Guard B) { return !canHold(A, B, Never); }
  /// The nodes that count against the budget: those built so far, with those that `spare` has
  /// charged for work that was skipped, and without those that `refund` has taken back.
  size_t nodes() const { return Nodes.size() + Spared - Refunded; }
  void spare(size_t Count) { Spared += Count; }
  void refund(size_t Count) { Refunded += Count; }

  /// A guard that agrees with `G` wherever `Care` holds, and is usually smaller.
  Guard simplify(Guard G, Guard Care);
  /// Holds if `G` does for some value of the chosen atoms. May hold more widely if `G` is
  /// intricate.
  Guard exists(Guard G, llvm::function_ref<bool(Atom)> Chosen);
  /// The atoms that `G` depends on, oldest first.
  std::vector<Atom> support(Guard G);
  /// An atom, and whether it holds.
  using Literal = std::pair<Atom, bool>;
  /// Lists the ways in which `G` can hold, no two of which overlap, until `Each` returns false.
  void forEachConjunction(Guard G, llvm::function_ref<bool(llvm::ArrayRef<Literal>)> Each) const;
  bool isLargerThan(Guard G, unsigned Limit) {
    const Node &N = Nodes[G];
    return N.Size > Limit && (N.IsExact || N.Fewest > Limit || countsMoreThan(G, Limit));
  }

private:
  struct Node {
    Atom Top;
    Guard High, Low;
    /// Its negation, once that was built.
    Guard Opposite = Never;
    uint32_t Visit = 0;
    /// The diagram below has at most so many nodes; `IsExact`, just so many.
    uint16_t Size = 0;
    bool IsExact = true;
    /// And at least so many.
    uint8_t Fewest = 0;
  };
  /// The nodes of one atom, as a stretch of `Slots` with open addressing. The work stays near the
  /// newest atoms, whose stretches are short and lie together.
  struct Level {
    uint32_t Start = 0, Size = 0, Used = 0;
  };
  struct Memo {
    Guard A = Never, B = Never, C = Never, Result = Never;
  };

  /// True if `A` can hold while `B` has the value.
  bool canHold(Guard A, Guard B, Guard Value) {
    if (A == Never || B <= Always)
      return A != Never && B == Value;
    if (A == Always || A == B)
      return A == Always || Value == Always;
    return search(A, B, Value);
  }
  // The slow paths of `choose`, `negate`, `canHold` and `isLargerThan`.
  Guard split(Guard If, Guard Then, Guard Else);
  Guard flip(Guard A);
  bool search(Guard A, Guard B, Guard Value);
  bool countsMoreThan(Guard G, unsigned Limit);

  Guard restrict(Guard G, Guard Care, size_t Limit);
  Guard make(Atom Top, Guard High, Guard Low);
  Guard &slotFor(const Level &In, Guard High, Guard Low);
  void grow(Level &Full);
  Guard high(Guard G, Atom Top) const { return Nodes[G].Top == Top ? Nodes[G].High : G; }
  Guard low(Guard G, Atom Top) const { return Nodes[G].Top == Top ? Nodes[G].Low : G; }
  Memo &memo(Guard A, Guard B, Guard C);
  /// Visits each node once, until `Each` returns false.
  void walk(Guard G, auto Each);

  std::vector<Node> Nodes;
  std::vector<Level> Levels{1};
  std::vector<Guard> Slots;
  std::vector<Memo> Memos;
  size_t Spared = 0, Refunded = 0;
  uint32_t Visits = 0;
};

} // namespace cllint::symbolic
