// Records and arrays: building them in place, copying and destroying them.
#include "frontend/lowering/Lowering.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"
#include "frontend/recovery/Forwarded.h"
#include "frontend/recovery/Unresolved.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// Longer arrays of objects, and longer lists of constants, become unknown.
constexpr int64_t MostElements = 32;

bool isEmptyClass(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->isEmpty();
}

/// Looks through the nodes that change a prvalue's type or lifetime but not the object.
const Expr *producer(const Expr *E) {
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    if (Cast->getCastKind() == CK_NoOp || Cast->getCastKind() == CK_ConstructorConversion ||
        Cast->getCastKind() == CK_UserDefinedConversion)
      return Cast->getSubExpr();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return Literal->getInitializer();
  if (const auto *List = dyn_cast<InitListExpr>(E))
    if (List->isSemanticForm() && (List->isTransparent() || List->isStringLiteralInit()))
      return List->getInit(0);
  return nullptr;
}

} // namespace

void Lowering::copy(Operand To, Operand From, QualType Type, ir::TextId Name) {
  if (isEmptyClass(Type))
    return;
  // A base class may lend its padding to the fields of the class derived from it.
  const int64_t Size =
      Module.size(Type) ? Module.Context.getTypeInfoDataSizeInChars(Type).Width.getQuantity() : 0;
  Code.emit(Opcode::Copy, {To, From, Size ? Operand::constant(Size) : Operand{}}).Spelling = Name;
}

void Lowering::zero(Operand At, QualType Type) {
  if (const int64_t Size = Module.size(Type); Size && !isEmptyClass(Type))
    Code.emit(Opcode::Zero, {At, Operand::constant(Size)});
}

Operand Lowering::materialize(const Expr *E, bool Outlives) {
  E = strip(E);
  if (isAggregate(E->getType())) {
    // The arms of `?:` and earlier statements have made the object already.
    const Expr *Made = E;
    while (const Expr *Inner = Earlier.contains(Made) ? nullptr : producer(Made))
      Made = strip(Inner);
    if (Earlier.contains(Made) || isa<AbstractConditionalOperator>(Made))
      return lower(Made);
  }
  const Operand Object = Code.addTemporary(Module.size(E->getType()));
  if (Outlives || E->getType().isDestructedType())
    Code.keep(Object);
  initialize(Object, E->getType(), E);
  return Object;
}

void Lowering::initialize(Operand To, QualType Type, const Expr *E, ir::TextId Name) {
  const ir::Location Where = Code.Where;
  if (!isAggregate(Type)) {
    Operand Value = Type->isReferenceType() ? lower(E) : value(E);
    Code.Where = Where;
    if (Name && Value.isConstant(0) && Type->isIntegerType() &&
        (macroName(*E, Module.Context) == "CL_SUCCESS" || StatusNames.contains(Name)))
      Value = Code.result(Code.emit(Opcode::Success));
    Code.store(To, Value, Module.type(Type), Name);
    Code.last().HasStatus = Name && isSpelledAs(Type, "cl_int") && !Type.isConstQualified();
    return;
  }
  E = strip(E);
  if (const CXXConstructExpr *Resolved =
          Earlier.contains(E) ? nullptr : resolveConstruction(*E, Type, Module.Context)) {
    construct(To, *Resolved);
  } else if (Earlier.contains(E) || isa<AbstractConditionalOperator, StmtExpr, BinaryOperator>(E)) {
    const Operand From = lower(E);
    copy(To, From, Type);
    // The object has moved, so the place it was made in holds nothing any more.
    if (Module.Context.getLangOpts().CPlusPlus && E->isPRValue())
      Code.emit(Opcode::Free, From).From = ir::Origin::Implicit;
  } else if (const Expr *Inner = producer(E)) {
    initialize(To, Type, Inner, Name);
  } else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(E)) {
    if (To.Is == Operand::Local && !To.Offset && !F.Locals[To.Index].Name)
      Temporaries[Bound] = To;
    initialize(To, Type, Bound->getSubExpr(), Name);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    construct(To, *Construct);
  } else if (const auto *Call = dyn_cast<CallExpr>(E);
             Call && !E->isTypeDependent() && E->isPRValue()) {
    lowerCall(*Call, To);
  } else if (const auto *List = dyn_cast<InitListExpr>(E); List && isAggregate(E->getType())) {
    initializeFromList(To, E->getType(), const_cast<InitListExpr *>(List)->inits(),
                       List->getInitializedFieldInUnion(), List->getArrayFiller());
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
    constructInherited(To, *Inherited);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    capture(To, *Lambda);
  } else if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E)) {
    const auto *Array = Module.Context.getAsConstantArrayType(List->getSubExpr()->getType());
    Code.store(To, lower(List->getSubExpr()), Address);
    Code.store(To + Module.sizeType().Size, Operand::constant(Array->getSize().getLimitedValue()),
               Module.sizeType());
  } else if (isa<ImplicitValueInitExpr>(E)) {
    zero(To, Type);
  } else if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(E)) {
    const Operand From = lower(Loop->getCommonExpr());
    copy(To, From, Type);
    if (Type.isDestructedType())
      escape(To, Module.size(Type));
  } else if (const auto *Cast = dyn_cast<CastExpr>(E);
             E->isGLValue() || isa<MemberExpr, StringLiteral>(E) ||
             (Cast && Cast->getCastKind() == CK_LValueToRValue)) {
    const Expr *Source = Cast && !E->isGLValue() ? Cast->getSubExpr() : E;
    copy(To, lower(Source), Type, Module.text(spellBase(Source)));
  } else {
    lowerUnknown(E);
    escape(To, Module.size(Type));
  }
}

void Lowering::initializeField(Operand Object, const FieldDecl &Field, const Expr *E) {
  const Operand At = Object + Module.offset(Field);
  const ir::TextId Name = Module.text(plainName(&Field));
  Module.noteSlot(Field, F);
  if (Field.isBitField())
    Code.store(At, value(E), Module.type(Field), Name);
  else
    initialize(At, Field.getType(), E, Name);
  if (handleKind(Field.getType()) != api::ObjectKind::None) {
    Module.noteUse(&Field);
    Code.last().Field = Module.accountFor(&Field);
  }
}

void Lowering::initializeFromList(Operand To, QualType Type, ArrayRef<Expr *> Inits,
                                  const FieldDecl *UnionMember, const Expr *Filler) {
  zero(To, Type);
  const auto IsZero = [](const Expr *E) { return !E || isa<ImplicitValueInitExpr>(E); };
  if (const ArrayType *Array = Module.Context.getAsArrayType(Type)) {
    const QualType Element = Array->getElementType();
    if (Inits.size() > 8 * MostElements && Element.isTriviallyCopyableType(Module.Context) &&
        Module.Held.of(Element) == api::ObjectKind::None)
      return void(Code.emit(Opcode::Write, {To, Operand::constant(Module.size(Type))}));
    for (const auto &[Index, Init] : llvm::enumerate(Inits))
      if (!IsZero(Init))
        initialize(To + Index * Module.size(Element), Element, Init);
    const int64_t Done = Inits.size() * Module.size(Element);
    if (!IsZero(Filler) && !Element.isTrivialType(Module.Context) && Done < Module.size(Type))
      escape(To + Done, Module.size(Type) - Done);
    return;
  }
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl()) {
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Inits.empty()) {
        initialize(To + Module.offset(Class, Base).value_or(0), Base.getType(), Inits.front());
        Inits = Inits.drop_front();
      }
  }
  for (const FieldDecl *Field : Type->getAsRecordDecl()->fields()) {
    if (Inits.empty() || Field->isUnnamedBitField() || (UnionMember && Field != UnionMember))
      continue;
    const Expr *Init = Inits.front();
    Inits = Inits.drop_front();
    if (IsZero(Init))
      continue;
    const llvm::SaveAndRestore Inside(Aggregate, isa<CXXDefaultInitExpr>(Init) ? To : Aggregate);
    initializeField(To, *Field, Init);
  }
}

void Lowering::capture(Operand To, const LambdaExpr &E) {
  // The body is analysed even if nothing in sight calls it.
  if (!E.isGenericLambda())
    Module.function(*E.getCallOperator());
  for (const auto &[Field, Init] : llvm::zip(E.getLambdaClass()->fields(), E.capture_inits()))
    if (Init)
      initializeField(To, *Field, Init);
}

void Lowering::forEachElement(Operand At, QualType Type, llvm::function_ref<void(Operand)> Each) {
  const int64_t Size = Module.size(Type),
                Step = Module.size(Module.Context.getBaseElementType(Type));
  if (!Type->isArrayType())
    Each(At);
  else if (!Size || !Step || Size / Step > MostElements)
    escape(At, Size);
  else
    for (int64_t Offset = 0; Offset < Size; Offset += Step)
      Each(At + Offset);
}

/// The source of an elided copy is built in the copy's place, and has no destructor of its own.
const Expr *Lowering::withoutTemporary(const Expr *Source) const {
  for (const Expr *Inner = strip(Source); Inner && !Earlier.contains(Inner);) {
    if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(Inner))
      return Bound->getSubExpr();
    Inner = producer(Inner) ? strip(producer(Inner)) : nullptr;
  }
  return Source;
}

void Lowering::construct(Operand To, const CXXConstructExpr &E) {
  const CXXConstructorDecl *Constructor = E.getConstructor();
  if (E.isElidable())
    if (const auto *Source = dyn_cast<MaterializeTemporaryExpr>(strip(E.getArg(0))))
      return initialize(To, E.getType(), withoutTemporary(Source->getSubExpr()));
  // An undeclared name that is converted to a wrapper may be such a wrapper itself.
  if (const Expr *Only = E.getNumArgs() ? E.getArg(0)->IgnoreImpCasts() : nullptr;
      Only && isStandIn(Only->getType()) &&
      wrappedKind(Constructor->getParent()) != api::ObjectKind::None &&
      llvm::all_of(llvm::drop_begin(E.arguments()), llvm::IsaPred<CXXDefaultArgExpr>))
    return void(escape({To, lower(Only)}, Module.size(E.getType())));
  if (E.requiresZeroInitialization())
    zero(To, E.getType());
  if (Constructor->isTrivial()) {
    if (E.getNumArgs())
      copy(To, lower(E.getArg(0)), E.getType(), Module.text(spellBase(E.getArg(0))));
    return;
  }
  forEachElement(To, E.getType(), [&](Operand Object) {
    lowerCall({.Call = &E,
               .Callee = Constructor,
               .This = Object,
               .Arguments = {E.getArgs(), E.getNumArgs()}});
  });
}

bool Lowering::emplace(llvm::function_ref<Operand()> Place, QualType Type,
                       ArrayRef<const Expr *> Arguments, const Expr &Call) {
  const Expr *Made = resolveForwarded(Type, Arguments, Call, Module.Context);
  if (!Made)
    return false;
  locate(&Call);
  initialize(Place(), Type, Made);
  return true;
}

/// An inherited constructor passes its own parameters on, with no expression for them.
void Lowering::constructInherited(Operand To, const CXXInheritedCtorInitExpr &E) {
  llvm::SmallVector<const Expr *, 8> Arguments;
  for (ParmVarDecl *Parameter : Declaration.parameters()) {
    const QualType Type = Parameter->getType();
    Expr *Named = DeclRefExpr::Create(Module.Context, {}, {}, Parameter, false, E.getLocation(),
                                      Type.getNonReferenceType(), VK_LValue);
    Arguments.push_back(Type->isReferenceType() || isAggregate(Type)
                            ? Named
                            : ImplicitCastExpr::Create(Module.Context, Type, CK_LValueToRValue,
                                                       Named, nullptr, VK_PRValue, {}));
  }
  lowerCall({.Call = &E, .Callee = E.getConstructor(), .This = To, .Arguments = Arguments});
}

void Lowering::destroy(Operand Object, QualType Type, bool Virtual) {
  const CXXRecordDecl *Class = Module.Context.getBaseElementType(Type)->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return;
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  if (!Destructor)
    return void(escape(Object, Module.size(Type)));
  forEachElement(Object, Type, [&](Operand Element) {
    lowerCall({.Callee = Destructor, .This = Element},
              Virtual && Destructor->isVirtual() ? Opcode::Dispatch : Opcode::Call);
  });
}

Operand Lowering::lowerNew(const CXXNewExpr &E) {
  const QualType Type = E.getAllocatedType();
  Operand Bytes = Module.trueSize(Type) ? Operand::constant(Module.size(Type)) : Operand{};
  if (const std::optional<const Expr *> Length = E.getArraySize())
    Bytes = Code.compute(Operator::Multiply, value(*Length), Bytes, Module.sizeType());
  const bool InPlace =
      E.getOperatorNew() && E.getOperatorNew()->isReservedGlobalPlacementOperator();
  locate(&E);
  const Operand Object = InPlace ? lower(E.getPlacementArg(0)) : Code.allocate(Bytes);
  const Expr *Init = E.getInitializer();
  if (!Init)
    return Object;
  if (!E.isArray())
    initialize(Object, Type, Init);
  else if (isa<ImplicitValueInitExpr>(Init))
    Code.emit(Opcode::Zero, {Object, Bytes});
  else if (isa<InitListExpr>(Init) && Module.size(Init->getType()))
    initialize(Object, Init->getType(), Init);
  else if (!Type.isTrivialType(Module.Context))
    escape(Object);
  return Object;
}

void Lowering::lowerDelete(const CXXDeleteExpr &E) {
  const Operand Object = lower(E.getArgument());
  const QualType Type = E.getDestroyedType();
  locate(&E);
  if (!Type.isNull() && Type.isDestructedType()) {
    if (E.isArrayForm())
      escape(Object);
    else
      destroy(Object, Type, true);
  }
  deallocate(E.getArgument(), Object);
}

} // namespace cllint::frontend
