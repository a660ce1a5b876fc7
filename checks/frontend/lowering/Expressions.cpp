// Scalar values and addresses.
#include "frontend/lowering/Lowering.h"

#include "assumptions/Macros.h"
#include "frontend/matchers/ApiCalls.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"
#include "frontend/recovery/Damage.h"
#include "frontend/recovery/Unresolved.h"

using namespace clang;

namespace cllint::frontend {
namespace {

bool isBroken(const Expr *E) {
  return E->getType().isNull() || (E->isTypeDependent() && !isa<CXXThisExpr>(E)) ||
         isa<RecoveryExpr>(E);
}

/// What a pointer to an undeclared type leads to is only known to have a byte.
bool hasUnknownWidth(const Expr *Place) {
  return isStandIn(Place->getType()) && !declarationOf(Place);
}

/// The stand-in for an undeclared name may be a macro, with another value each time.
bool isUndeclared(const Expr *Place) {
  const auto *Named = dyn_cast<DeclRefExpr>(Place->IgnoreParens());
  return Named && isStandIn(Named->getType()) &&
         Named->getDecl()->getDeclContext()->isFileContext() &&
         (Named->getDecl()->getLocation().isInvalid() || inSystemHeader(*Named->getDecl()));
}

/// True for a volatile number that a callback, a signal or another thread can reach.
bool changesUnseen(const Expr &Place) {
  const auto *Named = dyn_cast<DeclRefExpr>(Place.IgnoreParens());
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  return Place.getType().isVolatileQualified() && Place.getType()->isIntegerType() &&
         (Variable ? Variable->hasGlobalStorage() : isa<MemberExpr>(Place.IgnoreParens()));
}

} // namespace

const Expr *Lowering::strip(const Expr *E) {
  for (const Expr *Last = nullptr; E != Last;) {
    Last = E;
    E = E->IgnoreParens();
    if (const auto *Full = dyn_cast<FullExpr>(E))
      E = Full->getSubExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
      E = Default->getExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
      E = Default->getExpr();
    else if (const auto *Argument = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
      E = Argument->getReplacement();
    else if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
      E = Rewritten->getSemanticForm();
    else if (const auto *Shared = dyn_cast<OpaqueValueExpr>(E); Shared && Shared->getSourceExpr())
      E = Shared->getSourceExpr();
  }
  return E;
}

bool Lowering::saveInto(Operand Slot, const Expr *E, ir::Type Ty) {
  const auto Found = Earlier.find(strip(E));
  if (Found == Earlier.end())
    return false;
  const Emitter::Position Here = Code.position();
  Code.resume(Found->second.At);
  Code.store(Slot,
             Ty.Is == ir::Type::Bool ? Code.convert(Found->second.Value, Ty) : Found->second.Value,
             Ty);
  if (Ty.isAddress())
    Code.keepTemporaries();
  Code.resume(Here);
  return true;
}

std::optional<Operand> Lowering::recall(const Expr *E) {
  const auto Found = Earlier.find(E);
  if (Found == Earlier.end())
    return std::nullopt;
  const Operand Value = Found->second.Value;
  if (Value.Is != Operand::Register && Value.Is != Operand::Local)
    return Value;
  const ir::Type Ty = E->isGLValue() || isBroken(E) ? Address : Module.type(E->getType());
  const Operand Slot = Code.addTemporary(Ty.Size);
  saveInto(Slot, E, Ty);
  return Value.Is == Operand::Local ? Value : Code.load(Slot, Ty);
}

Operand Lowering::lower(const Expr *E) {
  E = strip(E);
  if (const std::optional<Operand> Value = recall(E))
    return *Value;
  return isBroken(E) ? lowerUnknown(E) : lowerFresh(E);
}

Operand Lowering::value(const Expr *E) {
  const Operand Lowered = lower(E);
  return E->isGLValue() && !isBroken(E) && !isAggregate(E->getType()) ? read(E, Lowered) : Lowered;
}

/// The argument of a call that Clang did not finish lacks its conversions.
Operand Lowering::scalar(const Expr *Argument) {
  if (isBroken(Argument))
    return escape(lower(Argument));
  if (Argument->getType()->isRecordType())
    return escape(lower(Argument), Module.size(Argument->getType()));
  return Argument->getType()->isFunctionType() ? lower(Argument) : value(Argument);
}

Operand Lowering::lowerFresh(const Expr *E) {
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return lowerConditional(*Choice);
  if (const auto *Block = dyn_cast<StmtExpr>(E)) {
    const auto *Last = dyn_cast_or_null<ValueStmt>(Block->getSubStmt()->body_back());
    const Expr *Result = Last ? Last->getExprStmt() : nullptr;
    return Result && !E->getType()->isVoidType() ? recall(strip(Result)).value_or(Operand{})
                                                 : Operand{};
  }
  // In C, a member of a returned struct is no lvalue, yet it has a place.
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const Operand At = lowerMember(*Member);
    return E->isGLValue() || isAggregate(E->getType()) ? At : read(E, At);
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return lowerBinary(*Binary);
  if (const auto *Literal = dyn_cast<StringLiteral>(E))
    return Module.string(*Literal);
  if (E->isPRValue() && isAggregate(E->getType()))
    return materialize(E, false);

  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return lowerCast(*Cast);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return lowerReference(*Reference);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return lowerUnary(*Unary);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return lowerCall(*Call, {});
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    const QualType Array = Element->getBase()->IgnoreParenImpCasts()->getType();
    const ConstantArrayType *Fixed = Module.Context.getAsConstantArrayType(Array);
    const Operand Base = lower(Element->getBase()), Index = value(Element->getIdx());
    // An array of one element often stands for a flexible one.
    const int64_t Length = Fixed ? Fixed->getSize().getLimitedValue(INT32_MAX) : 0;
    return Code.index(Base, Index, elementSize(Element->getBase()->getType()),
                      Length > 1 ? Length : 0);
  }
  if (const auto *Literal = dyn_cast<FloatingLiteral>(E))
    return Operand::constant(std::bit_cast<int64_t>(Literal->getValueAsApproximateDouble()));
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E)) {
    const Operand Object = materialize(Temporary->getSubExpr(), Temporary->getExtendingDecl());
    if (Temporary->getExtendingDecl() && Object.Is == Operand::Local)
      Extended[Temporary->getExtendingDecl()] = {Object, E->getType()};
    return Object;
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return materialize(Literal->getInitializer(), true);
  if (const auto *List = dyn_cast<InitListExpr>(E); List && List->getNumInits() <= 1)
    return List->getNumInits() ? lower(List->getInit(0)) : Null;
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return lowerNew(*New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    lowerDelete(*Delete);
    return {};
  }
  if (const auto *Next = dyn_cast<VAArgExpr>(E)) {
    const Operand List = lower(Next->getSubExpr()), Cursor = Code.load(List, Address);
    Code.store(List, Cursor + Address.Size, Address);
    ir::Type Word = Module.type(E->getType());
    Word.Size = Address.Size;
    return Code.load(Cursor, Word);
  }
  if (isa<CXXThisExpr>(E))
    return self();
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return Null;
  if (isa<PredefinedExpr>(E))
    return {Operand::String, F.Name};
  if (const auto *Throw = dyn_cast<CXXThrowExpr>(E)) {
    lowerThrow(*Throw);
    return {};
  }
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
      Size && !isUnderstood(Size->getTypeOfArgument()))
    return Size->getKind() == UETT_SizeOf && isStandIn(Size->getTypeOfArgument())
               ? standInSize(standInName(*Size))
               : Operand{};
  if (Expr::EvalResult Result; !E->isValueDependent() && E->EvaluateAsInt(Result, Module.Context))
    return integer(Result.Val.getInt());
  return isa<UnaryExprOrTypeTraitExpr>(E) ? Operand{} : lowerUnknown(E);
}

Operand Lowering::lowerUnknown(const Expr *E) {
  if (const std::optional<Operand> Result = lowerOpenCL(*E))
    return *Result;
  if (const CallExpr *Call = resolveCall(*E, Module.Context)) {
    const Operand Result = lowerCall(*Call, {});
    return Call->isGLValue() ? escape(Result) : Result;
  }
  if (const auto *Named = dyn_cast<DeclRefExpr>(E))
    return escape(lowerReference(*Named));
  // An assignment to a sound place stores, whatever is wrong with its value.
  if (const auto *Assignment = dyn_cast<BinaryOperator>(E);
      Assignment && Assignment->getOpcode() == BO_Assign && !isBroken(Assignment->getLHS()) &&
      Assignment->getLHS()->isLValue() && Assignment->getLHS()->getType()->isScalarType()) {
    const Operand Value = scalar(Assignment->getRHS());
    write(Assignment->getLHS(), lower(Assignment->getLHS()), Value);
    return {};
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    Module.function(*Lambda->getCallOperator());
  // Arithmetic changes no operand, but `>>` may read into one.
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  const bool OnlyReads = Binary && (Binary->isAdditiveOp() || Binary->isMultiplicativeOp() ||
                                    Binary->isComparisonOp() || Binary->isBitwiseOp());
  // An undeclared function does no more for being given a broken argument.
  const auto *Callee = dyn_cast_or_null<FunctionDecl>(namedCall(*E).value_or(NamedCall{}).Callee);
  const bool IsUndeclared = Callee && Callee->isImplicit() && !Callee->getBuiltinID();
  const bool TakesValues = IsUndeclared && !assumptions::isMacroName(plainName(Callee));
  llvm::SmallVector<Operand, 8> Parts;
  for (const Stmt *Child : E->children())
    if (const auto *Part = dyn_cast_or_null<Expr>(Child))
      Parts.push_back((OnlyReads || TakesValues) && !isBroken(Part) &&
                              Part->getType()->isScalarType()
                          ? value(Part)
                          : lower(Part));
  locate(E);
  const auto *Recovered = dyn_cast<RecoveryExpr>(E);
  if (Recovered ? !mayBeCall(*Recovered, Module.Context) : !isa<CallExpr>(E))
    return escape(Parts);
  if (IsUndeclared)
    Parts.front() = Module.function(*Callee);
  else
    // Anything else that did not parse may be a call to anything.
    Parts.insert(Parts.begin(), Operand{});
  ir::Instruction &Call = Code.emit(Opcode::Call, Parts);
  Call.Arguments.resize(Parts.size() - 1);
  return Code.result(Call);
}

Operand Lowering::variableArguments() {
  if (F.Variadic == ir::NoIndex)
    F.Variadic = Code.addLocal(0, Address, Address.Size).Index;
  return {Operand::Local, F.Variadic};
}

Operand Lowering::self() {
  if (Aggregate)
    return *Aggregate;
  const Operand Object = Code.load(ThisLocal, Address);
  if (!CapturedThis)
    return Object;
  const Operand Field = Object + Module.offset(*CapturedThis);
  return CapturedThis->getType()->isPointerType() ? Code.load(Field, Address) : Field;
}

Operand Lowering::variable(const VarDecl &Variable) {
  QualType Type = Variable.getType();
  Operand At;
  if (const FieldDecl *Field = Captures.lookup(&Variable)) {
    At = Code.load(ThisLocal, Address) + Module.offset(*Field);
    Type = Field->getType();
  } else if (Variable.hasGlobalStorage()) {
    At = Module.global(Variable);
  } else if (Variable.isNRVOVariable() && isAggregate(Type)) {
    return Code.load({Operand::Local, 0}, Address);
  } else {
    // A jump can pass over the declaration.
    Operand &Local = Locals[&Variable];
    if (Local.Is == Operand::Unknown)
      Local = Code.addLocal(Module.text(plainName(&Variable)), Module.type(Type),
                            Module.trueSize(Type));
    At = Local;
  }
  // A record that is passed by value stays where the caller built it.
  const bool Indirect = At.Is == Operand::Local && isa<ParmVarDecl>(Variable) && isAggregate(Type);
  return Indirect || Type->isReferenceType() ? Code.load(At, Address) : At;
}

Operand Lowering::lowerReference(const DeclRefExpr &E) {
  const ValueDecl *Named = E.getDecl();
  Module.noteUse(Named);
  Module.noteSlot(*Named, F);
  if (const auto *Variable = dyn_cast<VarDecl>(Named))
    return variable(*Variable);
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Named))
    return integer(Enumerator->getInitVal());
  if (const auto *Function = dyn_cast<FunctionDecl>(Named))
    return Module.function(*Function);
  if (const auto *Binding = dyn_cast<BindingDecl>(Named))
    if (Binding->getBinding() && !E.refersToEnclosingVariableOrCapture())
      return lower(Binding->getBinding());
  return {};
}

Operand Lowering::lowerMember(const MemberExpr &E) {
  const Operand Base = lower(E.getBase());
  const ValueDecl *Member = E.getMemberDecl();
  Module.noteUse(Member);
  Module.noteSlot(*Member, F);
  if (const auto *Field = dyn_cast<FieldDecl>(Member)) {
    const Operand At = Base + Module.offset(*Field);
    return Field->getType()->isReferenceType() ? Code.load(At, Address) : At;
  }
  if (const auto *Static = dyn_cast<VarDecl>(Member))
    return variable(*Static);
  if (const auto *Function = dyn_cast<FunctionDecl>(Member))
    return Module.function(*Function);
  return {};
}

ir::Type Lowering::placeType(const Expr *Place) {
  const FieldDecl *Bits = Place->getSourceBitField();
  return Bits ? Module.type(*Bits) : Module.type(Place->getType());
}

Operand Lowering::read(const Expr *Place, Operand At) {
  locate(Place);
  if (hasUnknownWidth(Place)) {
    Code.emit(Opcode::Read, {At, Operand::constant(1)}).Spelling = Module.text(spellBase(Place));
    return {};
  }
  const Operand Value = Code.load(At, placeType(Place), Module.text(spellBase(Place)));
  Code.last().Field = Module.fieldAt(Place);
  return Value;
}

void Lowering::write(const Expr *Place, Operand At, Operand Value) {
  const ir::Type Ty = placeType(Place);
  locate(Place);
  if (hasUnknownWidth(Place) || isUndeclared(Place)) {
    escape(Value);
    Code.emit(Opcode::Write, {At, Operand::constant(1)}).Spelling = Module.text(spellBase(Place));
    return;
  }
  const bool IsStatus = isSpelledAs(Place->getType(), "cl_int");
  Code.store(At, Value, Ty, Module.text(Ty.isAddress() ? spell(Place) : spellBase(Place)));
  Code.last().HasStatus = IsStatus;
  Code.last().Field = Module.fieldAt(Place);
}

Operand Lowering::lowerCast(const CastExpr &E) {
  const Expr *Source = E.getSubExpr();
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
    if (isUndeclared(strip(Source)))
      return {};
    // A constant need not have storage, nor be captured by the lambda that uses it.
    if (const auto *Named = dyn_cast<DeclRefExpr>(strip(Source));
        Named && Named->isNonOdrUse() == NOUR_Constant && !E.isValueDependent())
      if (Expr::EvalResult Result; E.EvaluateAsInt(Result, Module.Context))
        return integer(Result.Val.getInt());
    if (const Operand Read = value(Source); !changesUnseen(*Source))
      return Read;
    return {};
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_PointerToIntegral:
  case CK_FloatingToBoolean: {
    const ir::Type From = Module.type(Source->getType()), To = Module.type(E.getType());
    const Operand Value = lower(Source);
    const bool Widens = To.Size > From.Size && (To.Is == From.Is || To.Is == ir::Type::Signed);
    return Widens ? Value : Code.convert(Value, To);
  }
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral: {
    const Operand Value = lower(Source);
    return Value.isConstant(0)
               ? Value
               : Code.opaque(-E.getCastKind(), Value, Null, Module.type(E.getType()));
  }
  case CK_Dependent:
    return escape(lower(Source));
  case CK_ToVoid: {
    const Operand Value = lower(Source);
    if (Value.Is == Operand::Register && Source->isPRValue())
      Code.emit(Opcode::Discard, Value);
    return {};
  }
  case CK_NullToPointer:
    return Null;
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived: {
    const Operand Object = lower(Source);
    const bool Down = E.getCastKind() == CK_BaseToDerived;
    const QualType Derived = Down ? E.getType() : Source->getType();
    const CXXRecordDecl *Class = Derived->isPointerType() ? Derived->getPointeeCXXRecordDecl()
                                                          : Derived->getAsCXXRecordDecl();
    int64_t Total = 0;
    for (const CXXBaseSpecifier *Base : E.path()) {
      const std::optional<int64_t> Step = Module.offset(Class, *Base);
      if (!Step)
        return inStandardLibrary(*Class) ? Operand{} : escape(Object);
      Total += *Step;
      Class = Base->getType()->getAsCXXRecordDecl();
    }
    return Object + (Down ? -Total : Total);
  }
  case CK_Dynamic:
    return escape(lower(Source));
  default:
    return lower(Source);
  }
}

} // namespace cllint::frontend
