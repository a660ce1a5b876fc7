// The contents of all cells on one path.
#pragma once

#include "symbolic/Values.h"

namespace cllint::symbolic {

/// A radix tree whose copies share their nodes. A copy is constant time, and comparing two stores
/// takes time in proportion to what differs.
class Store {
public:
  Store() = default;
  Store(const Store &Other);
  Store(Store &&Other) noexcept;
  Store &operator=(Store Other) noexcept;
  ~Store();

  Value get(CellId Cell) const;
  void set(CellId Cell, Value V);

  struct Difference {
    CellId Cell;
    Value Mine, Theirs;
  };
  std::vector<Difference> compare(const Store &Other) const;

private:
  struct Node;
  void grow();

  Node *Root = nullptr;
  /// The levels above the leaves.
  unsigned Height = 0;
};

} // namespace cllint::symbolic
