#include "kernels/reader/Formulas.h"

namespace cllint::kernels {
namespace {

constexpr size_t MostFormulas = 1024;

} // namespace

FormulaId Formulas::add(const Formula &New) {
  if (const auto Known = Ids.find(New); Known != Ids.end())
    return Known->second;
  if (All.size() == MostFormulas)
    return NoFormula;
  All.push_back(New);
  return Ids[New] = static_cast<FormulaId>(All.size() - 1);
}

std::optional<int64_t> Formulas::asConstant(FormulaId Id) const {
  return Id && All[Id].Is == Formula::Constant ? std::optional(All[Id].Number) : std::nullopt;
}

FormulaId Formulas::make(Formula::Kind Is, FormulaId Left, FormulaId Right, bool IsUnsigned) {
  if (!Left || !Right)
    return NoFormula;
  const Formula New{Is, 0, {Left, Right}, IsUnsigned};
  const std::optional<int64_t> Folded = New.apply({asConstant(Left), asConstant(Right)});
  return Folded ? constant(*Folded) : add(New);
}

FormulaId Formulas::select(FormulaId If, FormulaId Then, FormulaId Else) {
  if (const std::optional<int64_t> Holds = asConstant(If); Holds || Then == Else)
    return Holds == 0 ? Else : Then;
  return If && Then && Else ? add({Formula::Select, 0, {If, Then, Else}}) : NoFormula;
}

FormulaId Formulas::both(FormulaId A, FormulaId B) {
  return asConstant(A) == 0 || asConstant(B) == 0 ? constant(0) : make(Formula::Both, A, B);
}

} // namespace cllint::kernels
