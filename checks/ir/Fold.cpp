// Integer arithmetic on constants, shared by the frontend and the engine.
#include "ir/IR.h"

#include "llvm/Support/MathExtras.h"

namespace cllint::ir {

int64_t wrap(int64_t Value, Type Ty) {
  if (Ty.Is == Type::Bool)
    return Value != 0;
  if (Ty.Size >= 8 || Ty.Size == 0 || Ty.Is == Type::Float)
    return Value;
  const unsigned Bits = 8 * Ty.Size;
  return Ty.Is == Type::Signed ? llvm::SignExtend64(Value, Bits)
                               : Value & ((int64_t{1} << Bits) - 1);
}

bool fold(Operator Op, int64_t Left, int64_t Right, Type Ty, int64_t &Result) {
  const uint64_t L = Left, R = Right;
  const bool Signed = Ty.Is == Type::Signed;
  const auto Gives = [&](int64_t Value) {
    Result = Op >= Operator::Equal ? Value : wrap(Value, Ty);
    return true;
  };
  const bool Divisible = Right != 0 && !(Left == INT64_MIN && Right == -1);
  switch (Op) {
  case Operator::Add:
    return Gives(L + R);
  case Operator::Subtract:
    return Gives(L - R);
  case Operator::Multiply:
    return Gives(L * R);
  case Operator::Divide:
    return Divisible && Gives(Signed ? Left / Right : static_cast<int64_t>(L / R));
  case Operator::Remainder:
    return Divisible && Gives(Signed ? Left % Right : static_cast<int64_t>(L % R));
  case Operator::ShiftLeft:
    return R < 64 && Gives(L << R);
  case Operator::ShiftRight:
    return R < 64 && Gives(Signed ? Left >> R : static_cast<int64_t>(L >> R));
  case Operator::And:
    return Gives(L & R);
  case Operator::Or:
    return Gives(L | R);
  case Operator::Xor:
    return Gives(L ^ R);
  case Operator::Equal:
    return Gives(L == R);
  case Operator::NotEqual:
    return Gives(L != R);
  case Operator::Less:
    return Gives(Signed ? Left < Right : L < R);
  case Operator::LessEqual:
    return Gives(Signed ? Left <= Right : L <= R);
  case Operator::Opaque:
    break;
  }
  return false;
}

} // namespace cllint::ir
