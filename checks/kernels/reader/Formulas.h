// Builds the formulas of one kernel.
#pragma once

#include "kernels/Formula.h"
#include <map>

namespace cllint::kernels {

/// Equal formulas get one id. Whatever is made of `NoFormula` is `NoFormula` too.
class Formulas {
public:
  explicit Formulas(std::vector<Formula> &All) : All(All) { All.resize(1); }

  FormulaId leaf(Formula::Kind Is, int64_t Number) { return add({Is, Number}); }
  FormulaId constant(int64_t Number) { return leaf(Formula::Constant, Number); }
  std::optional<int64_t> asConstant(FormulaId Id) const;

  FormulaId make(Formula::Kind Is, FormulaId Left, FormulaId Right, bool IsUnsigned = false);
  FormulaId scale(FormulaId Id, int64_t By) { return make(Formula::Multiply, Id, constant(By)); }
  FormulaId select(FormulaId If, FormulaId Then, FormulaId Else);

  FormulaId negate(FormulaId Id) { return make(Formula::Equal, Id, constant(0)); }
  FormulaId both(FormulaId A, FormulaId B);
  FormulaId either(FormulaId A, FormulaId B) { return negate(both(negate(A), negate(B))); }

private:
  FormulaId add(const Formula &New);

  std::vector<Formula> &All;
  std::map<Formula, FormulaId> Ids;
};

} // namespace cllint::kernels
