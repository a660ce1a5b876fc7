// Stores that are copied from each other behave as plain maps do.
#include "symbolic/Store.h"
#include "Random.h"

using namespace cllint;
using namespace cllint::symbolic;
using test::Random;

namespace {

constexpr uint64_t Seeds = 200;
constexpr unsigned Steps = 300;

struct Twins {
  Store Real;
  std::map<CellId, Value> Plain;

  Value at(CellId Cell) const { return Plain.contains(Cell) ? Plain.at(Cell) : Absent; }
};

void compare(const Twins &A, const Twins &B, const Random &R) {
  std::map<CellId, std::pair<Value, Value>> Wanted, Found;
  for (const Twins *Side : {&A, &B})
    for (const auto &[Cell, Held] : Side->Plain) {
      R.require(Side->Real.get(Cell) == Held, "a cell holds what was last put there");
      if (A.at(Cell) != B.at(Cell))
        Wanted[Cell] = {A.at(Cell), B.at(Cell)};
    }
  for (const Store::Difference &D : A.Real.compare(B.Real))
    R.require(Found.try_emplace(D.Cell, D.Mine, D.Theirs).second, "a difference is listed once");
  R.require(Found == Wanted, "the differences are those of the maps");
}

void check(Random &R) {
  std::array<Twins, 4> All;
  for (unsigned Step = 0; Step < Steps; ++Step) {
    Twins &A = All[R.below(All.size())], &B = All[R.below(All.size())];
    // Most cells are near, and a few make the tree grow.
    const auto Cell = static_cast<CellId>(1 + R.below(size_t{1} << R.below(18)));
    R.require(A.Real.get(Cell) == A.at(Cell), "a cell that was never set is absent");
    if (const size_t Action = R.below(8); Action == 0)
      A = B;
    else if (Action == 1)
      compare(A, B, R);
    else
      A.Real.set(Cell, A.Plain[Cell] = static_cast<Value>(R.below(5)));
  }
}

} // namespace

int main() {
  for (uint64_t Seed = 0; Seed < Seeds; ++Seed) {
    Random R(Seed);
    check(R);
  }
  llvm::outs() << Seeds << " histories of stores\n";
}
