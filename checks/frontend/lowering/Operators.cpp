// The built-in operators.
#include "frontend/lowering/Lowering.h"

#include "frontend/matchers/Types.h"
#include "llvm/Support/DJB.h"

using namespace clang;

namespace cllint::frontend {
namespace {

std::optional<Operator> operatorFor(BinaryOperatorKind Op) {
  switch (Op) {
  case BO_Add:
    return Operator::Add;
  case BO_Sub:
    return Operator::Subtract;
  case BO_Mul:
    return Operator::Multiply;
  case BO_Div:
    return Operator::Divide;
  case BO_Rem:
    return Operator::Remainder;
  case BO_Shl:
    return Operator::ShiftLeft;
  case BO_Shr:
    return Operator::ShiftRight;
  case BO_And:
    return Operator::And;
  case BO_Or:
    return Operator::Or;
  case BO_Xor:
    return Operator::Xor;
  case BO_EQ:
    return Operator::Equal;
  case BO_NE:
    return Operator::NotEqual;
  case BO_LT:
    return Operator::Less;
  case BO_LE:
    return Operator::LessEqual;
  default:
    return std::nullopt;
  }
}

} // namespace

Operand Lowering::lowerUnary(const UnaryOperator &E) {
  const Expr *Inner = E.getSubExpr();
  const Operand Value = lower(Inner);
  const ir::Type Ty = Module.type(E.getType());
  if (E.isIncrementDecrementOp()) {
    const Operand Old = read(Inner, Value);
    const Operand New = arithmetic(E.isIncrementOp() ? BO_Add : BO_Sub, Old, Inner->getType(),
                                   Operand::constant(1), Module.Context.IntTy);
    write(Inner, Value, New);
    return E.isGLValue() ? Value : E.isPrefix() ? New : Old;
  }
  switch (E.getOpcode()) {
  case UO_Minus:
    return arithmetic(BO_Sub, Null, E.getType(), Value, E.getType());
  case UO_Not:
    return Code.compute(Operator::Xor, Value, Operand::constant(-1), Ty);
  case UO_LNot:
    return Code.compute(Operator::Equal, Value, Null, {});
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return Value;
  default:
    return {};
  }
}

/// A type from a missing header has a size that is not known, but is the same wherever it is used.
Operand Lowering::standInSize(StringRef Name) {
  // Apart from the kinds of the operators and the casts.
  constexpr int32_t SizeKind = 1 << 16;

  return Name.empty() ? Operand{}
                      : Code.opaque(SizeKind, Operand::constant(llvm::djbHash(Name)), Null,
                                    Module.sizeType());
}

Operand Lowering::elementSize(QualType Pointer) {
  const QualType Element = Pointer->getPointeeType();
  if (Element.isNull())
    return {};
  if (isStandIn(Element))
    return standInSize(standInName(Element));
  const int64_t Size = Element->isVoidType() ? 1 : Module.size(Element);
  return Size ? Operand::constant(Size) : Operand{};
}

Operand Lowering::arithmetic(BinaryOperatorKind Op, Operand Left, QualType LeftType, Operand Right,
                             QualType RightType) {
  if (Op == BO_GT || Op == BO_GE)
    return arithmetic(Op == BO_GT ? BO_LT : BO_LE, Right, RightType, Left, LeftType);
  if (Op == BO_Add && RightType->isPointerType())
    return Code.index(Right, Left, elementSize(RightType));
  if (Op == BO_Add && LeftType->isPointerType())
    return Code.index(Left, Right, elementSize(LeftType));
  if (Op == BO_Sub && RightType->isPointerType())
    return Code.compute(Operator::Divide, Code.compute(Operator::Subtract, Left, Right, {}),
                        elementSize(LeftType), {});
  if (Op == BO_Sub && LeftType->isPointerType())
    return Code.index(Left, Code.compute(Operator::Subtract, Null, Right, {}),
                      elementSize(LeftType));
  const ir::Type Ty = Module.type(LeftType);
  const std::optional<Operator> Known = operatorFor(Op);
  // Floating-point values are only ever equal or not.
  if (Known && (Ty.Is != ir::Type::Float || BinaryOperator::isEqualityOp(Op)))
    return Code.compute(*Known, Left, Right, Ty.Is == ir::Type::Float ? ir::Type{} : Ty);
  return Code.opaque(Op, Left, Right, BinaryOperator::isRelationalOp(Op) ? Truth : Ty);
}

Operand Lowering::lowerBinary(const BinaryOperator &E) {
  if (E.isLogicalOp())
    return lowerLogical(E);
  if (E.isAssignmentOp())
    return lowerAssignment(E);
  if (E.isPtrMemOp())
    return lowerUnknown(&E);
  if (E.isCommaOp()) {
    if (!Earlier.contains(strip(E.getLHS())))
      lower(E.getLHS());
    return lower(E.getRHS());
  }
  const Operand Left = lower(E.getLHS()), Right = lower(E.getRHS());
  return arithmetic(E.getOpcode(), Left, E.getLHS()->getType(), Right, E.getRHS()->getType());
}

Operand Lowering::lowerAssignment(const BinaryOperator &E) {
  const Expr *Place = E.getLHS();
  Operand Value = lower(E.getRHS());
  const Operand At = lower(Place);
  if (isAggregate(Place->getType())) {
    locate(Place);
    copy(At, Value, Place->getType());
    return At;
  }
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&E)) {
    const QualType Wide = Compound->getComputationLHSType();
    Value = arithmetic(BinaryOperator::getOpForCompoundAssignment(E.getOpcode()), read(Place, At),
                       Wide, Value, E.getRHS()->getType());
    if (Wide->isRealFloatingType() != Place->getType()->isRealFloatingType())
      Value = {};
    else if (!Module.Context.hasSameUnqualifiedType(Wide, Place->getType()))
      Value = Code.convert(Value, Module.type(Place->getType()));
  }
  write(Place, At, Value);
  return E.isGLValue() ? At : Value;
}

bool Lowering::saveTruth(Operand Slot, const Expr *E) {
  if (saveInto(Slot, E, Truth))
    return true;
  const auto *Logical = dyn_cast<BinaryOperator>(strip(E));
  if (!Logical || !Logical->isLogicalOp())
    return false;
  const bool Left = saveTruth(Slot, Logical->getLHS()), Right = saveTruth(Slot, Logical->getRHS());
  return Left || Right;
}

Operand Lowering::lowerLogical(const BinaryOperator &E) {
  // The whole is as true as the operand that was evaluated last.
  const Operand Slot = Code.addTemporary(Truth.Size);
  if (saveTruth(Slot, &E))
    return Code.load(Slot, Truth);
  // The CFG does not look into default arguments.
  const Operand Left = Code.convert(value(E.getLHS()), Truth);
  const Operand Right = Code.convert(value(E.getRHS()), Truth);
  return Code.compute(E.getOpcode() == BO_LAnd ? Operator::And : Operator::Or, Left, Right, {});
}

Operand Lowering::lowerConditional(const AbstractConditionalOperator &E) {
  const Expr *Then = E.getTrueExpr(), *Else = E.getFalseExpr();
  if (!Earlier.contains(strip(Then)) && !Earlier.contains(strip(Else))) {
    const Operand Holds = value(E.getCond()), First = lower(Then), Second = lower(Else);
    return Code.select(Holds, First, Second);
  }
  if (E.getType()->isVoidType())
    return {};
  const ir::Type Ty = E.isGLValue() ? Address : Module.type(E.getType());
  const Operand Slot = Code.addTemporary(Ty.Size);
  saveInto(Slot, Then, Ty);
  saveInto(Slot, Else, Ty);
  return Code.load(Slot, Ty);
}

} // namespace cllint::frontend
