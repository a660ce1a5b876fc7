// Conditions on a path, as binary decision diagrams.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace cllint::engine {

/// Equal conditions are the same number.
enum Guard : uint32_t { Never, Always };
using Atom = uint32_t;

/// The newest atom is at the top of a diagram, so extending a path costs one node.
class Guards {
public:
  Guards();

  /// A new condition, independent of all others. Atoms are numbered from 1.
  Guard addAtom();

  Guard choose(Guard If, Guard Then, Guard Else);
  Guard both(Guard A, Guard B) { return choose(A, B, Never); }
  Guard either(Guard A, Guard B) { return choose(A, Always, B); }
  Guard negate(Guard A) { return choose(A, Never, Always); }
  Guard without(Guard A, Guard B) { return choose(B, Never, A); }
  // These two build nothing.
  bool meet(Guard A, Guard B) { return canHold(A, B, Always); }
  bool implies(Guard A, Guard B) { return !canHold(A, B, Never); }
  size_t nodes() const { return Nodes.size(); }

  /// A guard that agrees with `G` wherever `Care` holds, and is usually smaller.
  Guard simplify(Guard G, Guard Care);
  /// Holds if `G` does for some value of the chosen atoms. May hold more widely if `G` is
  /// intricate.
  Guard exists(Guard G, llvm::function_ref<bool(Atom)> Chosen);
  /// The atoms that `G` depends on, oldest first.
  std::vector<Atom> support(Guard G);
  bool isLargerThan(Guard G, unsigned Limit);

private:
  struct Node {
    Atom Top;
    Guard High, Low;
    uint32_t Visit = 0;
    /// The diagram below has at most so many nodes; `IsExact`, just so many.
    uint16_t Size = 0;
    bool IsExact = true;
  };
  struct Memo {
    Guard A = Never, B = Never, C = Never, Result = Never;
  };

  /// True if `A` can hold while `B` has the value.
  bool canHold(Guard A, Guard B, Guard Value);
  Guard restrict(Guard G, Guard Care, size_t Limit);
  Guard make(Atom Top, Guard High, Guard Low);
  Guard high(Guard G, Atom Top) const { return Nodes[G].Top == Top ? Nodes[G].High : G; }
  Guard low(Guard G, Atom Top) const { return Nodes[G].Top == Top ? Nodes[G].Low : G; }
  Memo &memo(Guard A, Guard B, Guard C);
  /// Visits each node once, until `Each` returns false.
  void walk(Guard G, auto Each);

  std::vector<Node> Nodes;
  /// By atom, and then by both arms. The work stays near the newest atoms, whose tables are small.
  std::vector<llvm::SmallDenseMap<uint64_t, Guard, 2>> Unique{1};
  std::vector<Memo> Memos;
  uint32_t Visits = 0;
};

} // namespace cllint::engine
