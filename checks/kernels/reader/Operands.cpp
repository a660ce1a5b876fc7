#include "kernels/reader/Operands.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "kernels/reader/Signatures.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cllint::kernels {
namespace {

constexpr size_t MostAccesses = 32;
/// A larger factor is meant to overflow, as in a hash.
constexpr int64_t WidestShift = 20;

bool isWideNumber(QualType Type, const ASTContext &Context) {
  return Type->isIntegerType() && Context.getIntWidth(Type) >= 32;
}

} // namespace

const VarDecl *variableIn(const Expr *E) {
  const auto *Named = dyn_cast_or_null<DeclRefExpr>(E ? E->IgnoreParenImpCasts() : nullptr);
  return Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
}

FormulaId Operands::drop(Operand Lost) {
  if (!Lost.Into)
    return Lost.Number;
  Lost.Into->IsAllIndexed = false;
  return NoFormula;
}

void Operands::assign(const Decl *Variable, Operand New) {
  if (Aliased.contains(Variable))
    drop(New);
  else if (New == Operand())
    Known.erase(Variable);
  else
    Known[Variable] = New;
}

Operand Operands::choose(FormulaId If, Operand Then, Operand Else) {
  if (Then.Into == Else.Into)
    return {Build.select(If, Then.Number, Else.Number), Then.Into};
  drop(Then);
  drop(Else);
  return {};
}

void Operands::branch(FormulaId If, llvm::function_ref<void()> Then,
                      llvm::function_ref<void()> Else) {
  const FormulaId Before = Reach;
  const unsigned JumpsBefore = Jumps;
  Variables Other = Known;
  Reach = Build.both(Before, If);
  Then();
  const FormulaId AfterThen = std::exchange(Reach, Build.both(Before, Build.negate(If)));
  std::swap(Known, Other);
  Else();
  if (Build.asConstant(Reach) == 0) {
    Known = std::move(Other);
  } else if (Build.asConstant(AfterThen) != 0) {
    for (const Decl *Variable : llvm::make_first_range(Other))
      Known.try_emplace(Variable);
    // The order of a map's entries must not decide the order of the formulas.
    auto All = llvm::to_vector(llvm::make_first_range(Known));
    llvm::sort(All, [](const Decl *A, const Decl *B) { return A->getID() < B->getID(); });
    for (const Decl *Variable : All)
      assign(Variable, choose(If, Other.lookup(Variable), Known.lookup(Variable)));
  }
  Reach = Jumps == JumpsBefore ? Before : Build.either(AfterThen, Reach);
}

Operand Operands::advance(Operand Pointer, QualType Element, FormulaId Count) {
  const int64_t Size = hasFixedSize(Element) ? frontend::sizeOf(Element, Context) : 0;
  return {Pointer.Into && Size ? Build.make(Formula::Add, Pointer.Number, Build.scale(Count, Size))
                               : NoFormula,
          Pointer.Into};
}

Operand Operands::address(const Expr *Target) {
  Target = Target->IgnoreParens();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Target);
      Element && Element->getBase()->getType()->isPointerType()) {
    const Operand Base = evaluate(Element->getBase());
    return advance(Base, Element->getType(), number(Element->getIdx()));
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(Target); Unary && Unary->getOpcode() == UO_Deref)
    return evaluate(Unary->getSubExpr());
  if (const auto *Member = dyn_cast<MemberExpr>(Target)) {
    const Operand Base =
        Member->isArrow() ? evaluate(Member->getBase()) : address(Member->getBase());
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    const bool IsPlaced = Base.Into && Field && !Field->getParent()->isInvalidDecl() &&
                          llvm::all_of(Field->getParent()->fields(), [](const FieldDecl *Each) {
                            return hasFixedSize(Each->getType());
                          });
    return advance(Base, Context.CharTy,
                   IsPlaced ? Build.constant(Context.getFieldOffset(Field) / Context.getCharWidth())
                            : NoFormula);
  }
  if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(Target)) {
    const Operand Base = Lanes->isArrow() ? evaluate(Lanes->getBase()) : address(Lanes->getBase());
    SmallVector<uint32_t, 4> Chosen;
    Lanes->getEncodedElementAccess(Chosen);
    return advance(Base, Lanes->getType(),
                   Chosen.size() == 1 ? Build.constant(Chosen[0]) : NoFormula);
  }
  for (const Stmt *Part : Target->children())
    if (const auto *Inner = dyn_cast_or_null<Expr>(Part))
      drop(Inner->isGLValue() ? address(Inner) : evaluate(Inner));
  return {};
}

void Operands::access(Operand At, int64_t Bytes, bool Writes, const Expr &By) {
  if (!At.Into || Build.asConstant(Reach) == 0)
    return;
  std::vector<Access> &All = At.Into->Indexed;
  const auto Same = llvm::find_if(All, [&](const Access &Each) {
    return Each.Offset == At.Number && Each.When == Reach && Each.Bytes == Bytes;
  });
  if (Same != All.end() && Writes && !Same->Writes)
    *Same = {At.Number, Reach, Bytes, Writes, Place(By.getBeginLoc())};
  else if (!At.Number || !Bytes || All.size() == MostAccesses)
    drop(At);
  else if (Same == All.end())
    All.push_back({At.Number, Reach, Bytes, Writes, Place(By.getBeginLoc())});
}

Operand Operands::load(const Expr *Target) {
  const VarDecl *Variable = variableIn(Target);
  if (!Variable) {
    const QualType Type = Target->getType();
    access(address(Target), hasFixedSize(Type) ? frontend::sizeOf(Type, Context) : 0, false,
           *Target);
    return {};
  }
  const QualType Type = Variable->getType();
  const bool IsConstant =
      Variable->hasGlobalStorage() && Variable->hasInit() &&
      (Type.isConstQualified() || Type.getAddressSpace() == LangAS::opencl_constant);
  return IsConstant && Type->isIntegerType() ? evaluate(Variable->getInit())
                                             : Known.lookup(Variable);
}

Operand Operands::update(const Expr *Target, llvm::function_ref<Operand(Operand)> New) {
  const QualType Type = Target->getType();
  if (const VarDecl *Variable = variableIn(Target)) {
    Operand Stored = New(Known.lookup(Variable));
    if (Variable->hasGlobalStorage() || Type.getAddressSpace() == LangAS::opencl_local ||
        (!Type->isPointerType() && !isWideNumber(Type, Context)))
      drop(std::exchange(Stored, {}));
    assign(Variable, Stored);
    return Stored;
  }
  drop(New({}));
  access(address(Target), hasFixedSize(Type) ? frontend::sizeOf(Type, Context) : 0, true, *Target);
  return {};
}

Operand Operands::convert(const CastExpr &Cast) {
  const Expr *From = Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    return load(From);
  case CK_ArrayToPointerDecay:
    return address(From);
  case CK_NoOp:
  case CK_AddressSpaceConversion:
  case CK_BitCast:
    if (Cast.getType()->isPointerType() || Cast.getCastKind() == CK_NoOp)
      return evaluate(From);
    break;
  case CK_IntegralCast:
    if (isWideNumber(Cast.getType(), Context))
      return evaluate(From);
    break;
  case CK_IntegralToBoolean:
    return {Build.negate(Build.negate(number(From)))};
  default:
    break;
  }
  drop(evaluate(From));
  return {};
}

Operand Operands::unary(const UnaryOperator &E) {
  if (E.isIncrementDecrementOp()) {
    Operand Old;
    const Operand New = update(E.getSubExpr(), [&](Operand Was) {
      Old = Was;
      return combine(E.isIncrementOp() ? BO_Add : BO_Sub, E.getType(), Was, {Build.constant(1)});
    });
    return E.isPrefix() ? New : Old;
  }
  if (E.getOpcode() == UO_AddrOf)
    return address(E.getSubExpr());
  const FormulaId Given = number(E.getSubExpr());
  switch (E.getOpcode()) {
  case UO_Plus:
    return {Given};
  case UO_Minus:
    return {Build.scale(Given, -1)};
  case UO_Not:
    return {Build.make(Formula::Subtract, Build.constant(-1), Given)};
  case UO_LNot:
    return {Build.negate(Given)};
  default:
    return {};
  }
}

FormulaId Operands::arithmetic(BinaryOperatorKind Op, FormulaId Left, FormulaId Right,
                               bool IsUnsigned) {
  const auto IsLarge = [&](FormulaId Id) { return Build.asConstant(Id) > 1 << WidestShift; };
  const int64_t Shift = Build.asConstant(Right).value_or(-1);
  switch (Op) {
  case BO_Add:
    return Build.make(Formula::Add, Left, Right);
  case BO_Sub:
    return Build.make(Formula::Subtract, Left, Right);
  case BO_Mul:
    return IsLarge(Left) || IsLarge(Right) ? NoFormula : Build.make(Formula::Multiply, Left, Right);
  case BO_Div:
    return Build.make(Formula::Divide, Left, Right);
  case BO_Rem:
    return Build.make(Formula::Remainder, Left, Right);
  case BO_And:
    return Build.make(Formula::Mask, Left, Right);
  case BO_Shl:
  case BO_Shr:
    return Shift < 0 || Shift > WidestShift
               ? NoFormula
               : Build.make(Op == BO_Shl ? Formula::Multiply : Formula::Divide, Left,
                            Build.constant(1 << Shift));
  case BO_LT:
  case BO_EQ:
    return Build.make(Op == BO_LT ? Formula::Less : Formula::Equal, Left, Right, IsUnsigned);
  case BO_GT:
    return Build.make(Formula::Less, Right, Left, IsUnsigned);
  case BO_LE:
  case BO_GE:
  case BO_NE:
    return Build.negate(
        arithmetic(BinaryOperator::negateComparisonOp(Op), Left, Right, IsUnsigned));
  default:
    return NoFormula;
  }
}

/// `Type` is that of the left operand.
Operand Operands::combine(BinaryOperatorKind Op, QualType Type, Operand Left, Operand Right) {
  if (Type->isPointerType() && !Right.Into && (Op == BO_Add || Op == BO_Sub))
    return advance(Left, Type->getPointeeType(), Build.scale(Right.Number, Op == BO_Add ? 1 : -1));
  const FormulaId First = drop(Left), Second = drop(Right);
  return {Type->isIntegerType() ? arithmetic(Op, First, Second, Type->isUnsignedIntegerType())
                                : NoFormula};
}

Operand Operands::binary(const BinaryOperator &E) {
  const BinaryOperatorKind Op = E.getOpcode();
  if (E.isAssignmentOp()) {
    const Operand Right = evaluate(E.getRHS());
    return update(E.getLHS(), [&](Operand Old) {
      return Op == BO_Assign
                 ? Right
                 : combine(BinaryOperator::getOpForCompoundAssignment(Op), E.getType(), Old, Right);
    });
  }
  const Operand Left = evaluate(E.getLHS());
  if (!E.isLogicalOp()) {
    const Operand Right = evaluate(E.getRHS());
    return Op == BO_Comma ? Right : combine(Op, E.getLHS()->getType(), Left, Right);
  }
  const FormulaId First = drop(Left);
  FormulaId Second = NoFormula;
  branch(Op == BO_LAnd ? First : Build.negate(First), [&] { Second = number(E.getRHS()); }, [] {});
  return {Op == BO_LAnd ? Build.both(First, Second) : Build.either(First, Second)};
}

/// The loads and stores of vectors, and the atomic functions.
bool Operands::accessInCall(StringRef Name, const CallExpr &Call, ArrayRef<Operand> Given) {
  const bool IsAtomic = Name.starts_with("atom"), Stores = Name.consume_front("vstore");
  int64_t Lanes = 1;
  if (IsAtomic ? Given.empty() || !Call.getArg(0)->getType()->isPointerType()
               : (!Stores && !Name.consume_front("vload")) || Name.getAsInteger(10, Lanes) ||
                     Given.size() < 2 || !Call.getArg(Given.size() - 1)->getType()->isPointerType())
    return false;
  const size_t Pointer = IsAtomic ? 0 : Given.size() - 1;
  const QualType Element = Call.getArg(Pointer)->getType()->getPointeeType();
  const FormulaId Skipped =
      IsAtomic ? Build.constant(0) : Build.scale(Given[Pointer - 1].Number, Lanes);
  access(advance(Given[Pointer], Element, Skipped), Lanes * frontend::sizeOf(Element, Context),
         Stores || (IsAtomic && !Name.contains("load")), Call);
  for (const auto &[Index, Each] : llvm::enumerate(Given))
    if (Index != Pointer)
      drop(Each);
  return true;
}

FormulaId Operands::builtin(StringRef Name, const CallExpr &Call, ArrayRef<Operand> Given) {
  const auto At = [&](size_t Index) {
    return Index < Given.size() ? Given[Index].Number : NoFormula;
  };
  const Formula::Kind Asked = llvm::StringSwitch<Formula::Kind>(Name)
                                  .Case("get_global_id", Formula::GlobalId)
                                  .Case("get_local_id", Formula::LocalId)
                                  .Case("get_group_id", Formula::GroupId)
                                  .Case("get_global_size", Formula::GlobalSize)
                                  .Case("get_local_size", Formula::LocalSize)
                                  .Case("get_num_groups", Formula::GroupCount)
                                  .Case("get_global_offset", Formula::GlobalOffset)
                                  .Default(Formula::Constant);
  if (const int64_t Dimension = Build.asConstant(At(0)).value_or(-1); Asked != Formula::Constant)
    return Dimension >= 0 && Dimension < 3 ? Build.leaf(Asked, Dimension) : NoFormula;
  if (!isWideNumber(Call.getType(), Context))
    return NoFormula;
  const auto Extreme = [&](bool IsLeast, FormulaId A, FormulaId B) {
    return Build.select(
        arithmetic(IsLeast ? BO_LT : BO_GT, A, B, Call.getType()->isUnsignedIntegerType()), A, B);
  };
  if (Name == "min" || Name == "max")
    return Extreme(Name == "min", At(0), At(1));
  if (Name == "clamp")
    return Extreme(true, Extreme(false, At(0), At(1)), At(2));
  if (Name == "mul24" || Name == "mad24")
    return Build.make(Formula::Add, Build.make(Formula::Multiply, At(0), At(1)),
                      Name == "mad24" ? At(2) : Build.constant(0));
  return NoFormula;
}

Operand Operands::call(const CallExpr &Call) {
  SmallVector<Operand, 4> Given;
  for (const Expr *Each : Call.arguments())
    Given.push_back(evaluate(Each));
  const FunctionDecl *Callee = Call.getDirectCallee(), *Definition = nullptr;
  if (Callee && Callee->isDefined(Definition))
    return enter(*Definition, Given);
  if (accessInCall(frontend::plainName(Callee), Call, Given))
    return {};
  llvm::for_each(Given, drop);
  return {builtin(frontend::plainName(Callee), Call, Given)};
}

Operand Operands::evaluate(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return convert(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return binary(*Binary);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(*Call);
  if (E->isGLValue())
    return drop(address(E)), Operand();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return unary(*Unary);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    const FormulaId If = number(Choice->getCond());
    Operand Then, Else;
    branch(
        If, [&] { Then = evaluate(Choice->getTrueExpr()); },
        [&] { Else = evaluate(Choice->getFalseExpr()); });
    return choose(If, Then, Else);
  }
  if (isa<IntegerLiteral, DeclRefExpr, UnaryExprOrTypeTraitExpr>(E)) {
    const auto *Measure = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
    const std::optional<llvm::APSInt> Fixed =
        E->containsErrors() || (Measure && !hasFixedSize(Measure->getTypeOfArgument()))
            ? std::nullopt
            : E->getIntegerConstantExpr(Context);
    return {Fixed && Fixed->isRepresentableByInt64() ? Build.constant(Fixed->getExtValue())
                                                     : NoFormula};
  }
  for (const Stmt *Part : E->children())
    if (const auto *Inner = dyn_cast_or_null<Expr>(Part))
      drop(evaluate(Inner));
  return {};
}

} // namespace cllint::kernels
