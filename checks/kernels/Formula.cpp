#include "kernels/Formula.h"

#include "llvm/Support/CheckedArithmetic.h"
#include <set>

namespace cllint::kernels {

std::optional<int64_t> Formula::apply(const std::array<std::optional<int64_t>, 3> &Given) const {
  const auto &[Left, Right, Third] = Given;
  if (Is == Both && Left == 0)
    return 0;
  if (Is == Select && Left)
    return *Left ? Right : Third;
  if (!Left || !Right)
    return std::nullopt;
  const bool IsNegative = *Left < 0 || *Right < 0;
  switch (Is) {
  case Add:
    return llvm::checkedAdd(*Left, *Right);
  case Subtract:
    return llvm::checkedSub(*Left, *Right);
  case Multiply:
    return llvm::checkedMul(*Left, *Right);
  case Divide:
  case Remainder:
    if (IsNegative || !*Right)
      return std::nullopt;
    return Is == Divide ? *Left / *Right : *Left % *Right;
  case Mask:
    return *Left < 0 ? std::nullopt : std::optional(*Left & *Right);
  case Less:
  case Equal:
    if (IsNegative && IsUnsigned)
      return std::nullopt;
    return Is == Less ? *Left < *Right : *Left == *Right;
  case Both:
    return *Right != 0;
  default:
    return std::nullopt;
  }
}

std::vector<FormulaId> partsOf(llvm::ArrayRef<Formula> All, llvm::ArrayRef<FormulaId> Wholes) {
  std::set<FormulaId> Found;
  for (std::vector<FormulaId> Waiting = Wholes; !Waiting.empty();) {
    const FormulaId Next = Waiting.back();
    Waiting.pop_back();
    if (Next && Found.insert(Next).second)
      llvm::append_range(Waiting, All[Next].Operands);
  }
  return {Found.begin(), Found.end()};
}

} // namespace cllint::kernels
