// Symbolic values agree with plain arithmetic, for every input from a small range.
#include "Random.h"
#include "support/Limits.h"
#include "symbolic/Machine.h"

using namespace cllint;
using namespace cllint::symbolic;
using ir::Operator;
using test::Random;

namespace {

constexpr uint64_t Seeds = 300;
constexpr unsigned Steps = 14;
constexpr int64_t Lowest = -3, Highest = 4, Width = Highest - Lowest + 1;

/// What an expression comes to, for each pair of the two inputs.
using Results = std::array<int64_t, Width * Width>;

Results each(llvm::function_ref<int64_t(size_t)> At) {
  Results All{};
  for (size_t Row = 0; Row < All.size(); ++Row)
    All[Row] = At(Row);
  return All;
}

class Trial {
public:
  explicit Trial(Random &R) : R(R) {
    for (Sym &Input : Inputs) {
      Input = V.addSymbol({.Is = Symbol::Input, .Bounds = {Lowest, Highest}});
      Made.emplace_back(V.of(Input), each([&](size_t Row) { return input(Input, Row); }));
    }
    for (int Count = 0; Count < 3; ++Count) {
      const int64_t Number = Lowest + R.below(Width);
      Made.emplace_back(V.constant(Number), each([&](size_t) { return Number; }));
    }
  }

  /// Gives the number of results that were held against the arithmetic.
  size_t run() {
    size_t Compared = 0;
    for (unsigned Step = 0; Step < Steps; ++Step) {
      const auto [New, Wanted] = combine();
      if (llvm::any_of(V.alternatives(New), [&](const Alternative &A) { return V.isGuess(A.Is); }))
        continue;
      for (size_t Row = 0; Row < Wanted.size(); ++Row)
        Compared += agrees(New, Wanted[Row], Row);
      Made.emplace_back(New, Wanted);
    }
    return Compared;
  }

private:
  int64_t input(Sym Which, size_t Row) const {
    return Lowest + static_cast<int64_t>(Which == Inputs[0] ? Row % Width : Row / Width);
  }

  std::pair<Value, Results> combine() {
    const auto [A, InA] = Made[R.below(Made.size())];
    const auto [B, InB] = Made[R.below(Made.size())];
    const auto [C, InC] = Made[R.below(Made.size())];
    const int64_t Factor = Lowest + R.below(Width);
    const auto Apply = [&](Operator Op, auto Plain) {
      return std::pair(V.compute(Op, A, B, {}),
                       each([&](size_t Row) { return Plain(InA[Row], InB[Row]); }));
    };
    switch (R.below(8)) {
    case 0:
      return Apply(Operator::Add, std::plus());
    case 1:
      return Apply(Operator::Subtract, std::minus());
    case 2:
      return Apply(Operator::Less, std::less());
    case 3:
      return Apply(Operator::LessEqual, std::less_equal());
    case 4:
      return Apply(Operator::Equal, std::equal_to());
    case 5:
      return Apply(Operator::NotEqual, std::not_equal_to());
    case 6:
      return {V.compute(Operator::Multiply, A, V.constant(Factor), {}),
              each([&](size_t Row) { return InA[Row] * Factor; })};
    default:
      return {V.select(V.truth(A), B, C),
              each([&](size_t Row) { return InA[Row] ? InB[Row] : InC[Row]; })};
    }
  }

  int64_t evaluate(Value Term, size_t Row) const {
    int64_t Sum = V.constantPart(Term);
    for (const Values::Part &Each : V.parts(Term))
      Sum += Each.Amount * input(Each.Id, Row);
    return Sum;
  }

  /// Nothing if the guard rests on a condition that the analysis gave up on.
  std::optional<bool> holds(Guard When, size_t Row) const {
    std::optional<bool> Found = false;
    M.G.forEachConjunction(When, [&](llvm::ArrayRef<Guards::Literal> Literals) {
      bool All = true;
      for (const auto &[Tested, Wanted] : Literals) {
        const auto [Sum, Limit] = V.comparison(Tested);
        if (!V.isTerm(Sum))
          return Found.reset(), false;
        All &= (evaluate(Sum, Row) < Limit) == Wanted;
      }
      Found = *Found || All;
      return true;
    });
    return Found;
  }

  bool agrees(Value New, int64_t Wanted, size_t Row) const {
    unsigned Chosen = 0;
    for (const Alternative &A : V.alternatives(New)) {
      const std::optional<bool> Holds = holds(A.When, Row);
      if (!Holds)
        return false;
      if (!*Holds)
        continue;
      ++Chosen;
      R.require(evaluate(A.Is, Row) == Wanted, "the alternative that holds has the right value");
      R.require(V.range(A.Is).Low <= Wanted && Wanted <= V.range(A.Is).High,
                "a value lies within its range");
    }
    R.require(Chosen == 1, "just one alternative holds");
    return true;
  }

  Random &R;
  const ir::Module Empty;
  Machine M{Empty};
  Values &V = M.V;
  std::array<Sym, 2> Inputs{};
  std::vector<std::pair<Value, Results>> Made;
};

/// The limit on a guard's size shrinks as a root goes on, but an older choice can still be read.
void readsOldChoice() {
  const ir::Module Empty;
  Machine M(Empty);
  Guard Long = Always;
  for (unsigned Count = 0; Count < limits::guardNodes(0) / 2; ++Count)
    Long = M.G.both(Long, M.V.addGuess());
  const Value Made = M.V.fresh(Symbol::Input, {}), Null = M.V.constant(0);
  const Value Held = M.V.select(Long, M.V.outcome(CallId{2}, Made, Null), Null);
  M.G.spare(limits::GuardNodes);
  Random(0).require(M.where(Held, [&](Value Each) { return Each == Made; }) == Long,
                    "a value is found where it is");
}

} // namespace

int main() {
  readsOldChoice();
  size_t Compared = 0;
  for (uint64_t Seed = 0; Seed < Seeds; ++Seed) {
    Random R(Seed);
    Compared += Trial(R).run();
  }
  Random(0).require(Compared > Seeds * Steps * Results().size() * 9 / 10, "few values are lost");
  llvm::outs() << Compared << " results\n";
}
