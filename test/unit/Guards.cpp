// Guards agree with truth tables.
#include "symbolic/Guards.h"
#include "Random.h"
#include <bitset>

using namespace cllint;
using namespace cllint::symbolic;
using test::Random;

namespace {

constexpr uint64_t Seeds = 300;
constexpr unsigned Atoms = 6, Steps = 60;

/// Bit N tells if a formula holds when each atom has the value of its bit in N.
using Table = std::bitset<1U << Atoms>;

Table tableOf(Atom Alone) {
  Table Found;
  for (size_t Row = 0; Row < Found.size(); ++Row)
    Found[Row] = Row >> (Alone - 1) & 1;
  return Found;
}

Table forget(const Table &Of, Atom Forgotten) {
  Table Found;
  for (size_t Row = 0; Row < Found.size(); ++Row)
    Found[Row] = Of[Row] || Of[Row ^ 1U << (Forgotten - 1)];
  return Found;
}

Table tableOf(Guard Of, const Guards &G, const Random &R) {
  Table All;
  G.forEachConjunction(Of, [&](llvm::ArrayRef<Guards::Literal> Literals) {
    Table One = ~Table();
    for (const auto &[Tested, Holds] : Literals)
      One &= Holds ? tableOf(Tested) : ~tableOf(Tested);
    R.require((All & One).none(), "no two conjunctions overlap");
    All |= One;
    return true;
  });
  return All;
}

void check(Random &R) {
  Guards G;
  std::vector<std::pair<Guard, Table>> Made{{Never, {}}, {Always, ~Table()}};
  for (Atom Each = 1; Each <= Atoms; ++Each)
    Made.emplace_back(G.addAtom(), tableOf(Each));
  for (unsigned Step = 0; Step < Steps; ++Step) {
    const auto [A, InA] = Made[R.below(Made.size())];
    const auto [B, InB] = Made[R.below(Made.size())];
    const auto [C, InC] = Made[R.below(Made.size())];
    const Atom Chosen = 1 + R.below(Atoms);
    const std::pair<Guard, Table> Results[] = {
        {G.both(A, B), InA & InB},
        {G.either(A, B), InA | InB},
        {G.without(A, B), InA & ~InB},
        {G.negate(A), ~InA},
        {G.choose(A, B, C), (InA & InB) | (~InA & InC)},
        {G.exists(A, [&](Atom Each) { return Each == Chosen; }), forget(InA, Chosen)}};
    for (const auto &[New, Wanted] : Results) {
      R.require(tableOf(New, G, R) == Wanted, "an operation gives its truth table");
      for (const auto &[Old, Has] : Made)
        R.require((Old == New) == (Has == Wanted), "equal conditions are the same guard");
    }
    R.require(G.meet(A, B) == (InA & InB).any(), "guards meet if some row has both");
    R.require(G.implies(A, B) == (InA & ~InB).none(), "one implies another in every row");
    R.require((tableOf(G.simplify(A, B), G, R) & InB) == (InA & InB),
              "simplifying changes nothing where it matters");
    R.require(llvm::is_contained(G.support(A), Chosen) == (forget(InA, Chosen) != InA),
              "the support is the atoms that make a difference");
    Made.push_back(Results[R.below(std::size(Results))]);
  }
}

} // namespace

int main() {
  for (uint64_t Seed = 0; Seed < Seeds; ++Seed) {
    Random R(Seed);
    check(R);
  }
  llvm::outs() << Seeds << " sets of guards\n";
}
