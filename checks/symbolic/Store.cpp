#include "symbolic/Store.h"

namespace cllint::symbolic {

namespace {
constexpr unsigned Bits = 4, Fanout = 1U << Bits;

unsigned digit(CellId Cell, unsigned Level) { return Cell >> (Bits * Level) & (Fanout - 1); }
} // namespace

struct Store::Node {
  uint32_t Owners = 1;
  union {
    Node *Children[Fanout] = {};
    Value Cells[Fanout];
  };

  static void release(Node *N, unsigned Level) {
    if (!N || --N->Owners)
      return;
    for (unsigned I = 0; Level && I < Fanout; ++I)
      release(N->Children[I], Level - 1);
    delete N;
  }

  /// Makes `N` a node that no other store uses.
  static void own(Node *&N, unsigned Level) {
    if (N && N->Owners == 1)
      return;
    Node *Copy = N ? new Node(*N) : new Node;
    if (N)
      --N->Owners;
    Copy->Owners = 1;
    for (unsigned I = 0; Level && I < Fanout; ++I)
      if (Node *Child = Copy->Children[I])
        ++Child->Owners;
    N = Copy;
  }

  static void compare(const Node *A, const Node *B, unsigned Level, uint32_t Prefix,
                      std::vector<Difference> &Found) {
    static const Node Empty{};
    const Node &One = A ? *A : Empty, &Other = B ? *B : Empty;
    for (unsigned I = 0; I < Fanout; ++I) {
      const auto Cell = static_cast<CellId>(Prefix << Bits | I);
      if (Level && One.Children[I] != Other.Children[I])
        compare(One.Children[I], Other.Children[I], Level - 1, Cell, Found);
      else if (!Level && One.Cells[I] != Other.Cells[I])
        Found.push_back({Cell, One.Cells[I], Other.Cells[I]});
    }
  }
};

Store::Store(const Store &Other) : Root(Other.Root), Height(Other.Height) {
  if (Root)
    ++Root->Owners;
}

Store::Store(Store &&Other) noexcept
    : Root(std::exchange(Other.Root, nullptr)), Height(Other.Height) {}

Store &Store::operator=(Store Other) noexcept {
  std::swap(Root, Other.Root);
  std::swap(Height, Other.Height);
  return *this;
}

Store::~Store() { Node::release(Root, Height); }

void Store::grow() {
  if (Root) {
    Node *Above = new Node;
    Above->Children[0] = std::exchange(Root, Above);
  }
  ++Height;
}

Value Store::get(CellId Cell) const {
  if (uint64_t{Cell} >> (Bits * (Height + 1)))
    return Absent;
  const Node *N = Root;
  for (unsigned Level = Height; N && Level; --Level)
    N = N->Children[digit(Cell, Level)];
  return N ? N->Cells[digit(Cell, 0)] : Absent;
}

void Store::set(CellId Cell, Value V) {
  if (get(Cell) == V)
    return;
  while (uint64_t{Cell} >> (Bits * (Height + 1)))
    grow();
  Node **At = &Root;
  for (unsigned Level = Height; Level; --Level) {
    Node::own(*At, Level);
    At = &(*At)->Children[digit(Cell, Level)];
  }
  Node::own(*At, 0);
  (*At)->Cells[digit(Cell, 0)] = V;
}

std::vector<Store::Difference> Store::compare(const Store &Other) const {
  Store A = *this, B = Other;
  while (A.Height != B.Height)
    (A.Height < B.Height ? A : B).grow();
  std::vector<Difference> Found;
  Node::compare(A.Root, B.Root, A.Height, 0, Found);
  return Found;
}

} // namespace cllint::symbolic
