#include "symbolic/Samples.h"

#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::symbolic {
namespace {

/// 2^10 * 3^3 * 5 * 7.
constexpr int64_t Divisible = 967'680;
/// The first makes a readable example. The more unknowns there are, the fewer are tried.
constexpr int64_t Numbers[] = {256, 0, 1,  Divisible, 1000 * Divisible, 16,     1 << 16,
                               2,   4, 64, 1 << 10,   1 << 12,          1 << 20};
constexpr size_t NumbersByUnknowns[] = {1, 13, 13, 13, 7, 5, 5};

bool isArithmetic(const Symbol &S, const Values &V) {
  // A sum that was too long has lost a factor, and `x & 0` stands for one bit of x.
  return S.Is == Symbol::Derived && S.Op > ir::Operator::Subtract && S.Op <= ir::Operator::Xor &&
         V.asConstant(S.Right) != 0;
}

} // namespace

Value Samples::add(Value Term) {
  if (!V.isTerm(Term))
    Term = V.fresh(Symbol::Guess, {});
  for (const Values::Part &Each : V.parts(Term)) {
    if (const Symbol &S = V.symbol(Each.Id); isArithmetic(S, V)) {
      add(S.Left);
      add(S.Right);
    } else {
      Unknowns.insert({Each.Id, {Numbers[0]}});
    }
  }
  return Term;
}

std::optional<int64_t> Samples::evaluate(Sym Id) const {
  const Symbol &S = V.symbol(Id);
  if (!isArithmetic(S, V))
    return std::clamp(Unknowns.lookup(Id).Number, S.Bounds.Low, S.Bounds.High);
  const std::optional<int64_t> Left = (*this)[S.Left], Right = (*this)[S.Right];
  if (Left && Right && S.Op == ir::Operator::Multiply)
    return llvm::checkedMul(*Left, *Right);
  int64_t Result = 0;
  return Left && Right && ir::fold(S.Op, *Left, *Right, {}, Result) ? std::optional(Result)
                                                                    : std::nullopt;
}

std::optional<int64_t> Samples::operator[](Value Term) const {
  std::optional<int64_t> Sum = V.constantPart(Term);
  for (const Values::Part &Each : V.parts(Term)) {
    const std::optional<int64_t> Factor = evaluate(Each.Id);
    Sum = Sum && Factor ? llvm::checkedMulAdd(*Factor, Each.Amount, *Sum) : std::nullopt;
  }
  return Sum;
}

std::optional<int64_t> Samples::withMore(Value Term, Entry &Unknown, int64_t More) {
  const llvm::SaveAndRestore Greater(Unknown.Number, Unknown.Number + More);
  return (*this)[Term];
}

bool Samples::computesWith(Value Term, Sym Id, bool IsInner) const {
  return V.isTerm(Term) && llvm::any_of(V.parts(Term), [&](const Values::Part &Each) {
           const Symbol &S = V.symbol(Each.Id);
           const bool IsMore = IsInner || S.Op != ir::Operator::Multiply;
           return Each.Id == Id ? IsInner
                                : S.Is == Symbol::Derived && (computesWith(S.Left, Id, IsMore) ||
                                                              computesWith(S.Right, Id, IsMore));
         });
}

bool Samples::keepUneven(Value Rounded) {
  bool Found = false;
  for (auto &[Id, Each] : Unknowns) {
    const auto IsOfItsForm = [&, Id = Id](Atom Test) {
      return computesWith(V.comparison(Test).first, Id);
    };
    const llvm::SaveAndRestore Even(Each.Number, Divisible * Numbers[0]);
    const std::optional<int64_t> At = (*this)[Rounded], Next = withMore(Rounded, Each, 1);
    if (At && Next > At && Next == withMore(Rounded, Each, 2) &&
        llvm::none_of(M.G.support(M.Now.Condition), IsOfItsForm)) {
      Each.RoundedIn = Rounded;
      Found = true;
    }
  }
  return Found;
}

bool Samples::isEven() {
  return llvm::any_of(llvm::make_second_range(Unknowns), [&](Entry &Each) {
    return Each.RoundedIn && withMore(Each.RoundedIn, Each, 1) != (*this)[Each.RoundedIn];
  });
}

bool Samples::all(llvm::function_ref<bool()> Holds) {
  if (Unknowns.size() >= std::size(NumbersByUnknowns))
    return false;
  const size_t Tried = NumbersByUnknowns[Unknowns.size()];
  for (size_t Combination = 0;; ++Combination) {
    size_t Digits = Combination;
    for (Entry &Each : llvm::make_second_range(Unknowns)) {
      Each.Number = Numbers[Digits % Tried] + (Each.RoundedIn != Absent);
      Digits /= Tried;
    }
    if (Digits)
      return true;
    if (!isEven() && !Holds())
      return false;
  }
}

} // namespace cllint::symbolic
