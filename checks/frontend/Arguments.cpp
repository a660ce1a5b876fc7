// What the syntax of an argument tells beyond its value, and the `Api` instruction that carries it.
#include "frontend/Models.h"

#include "api/Flags.h"
#include "frontend/Recognize.h"
#include "frontend/Syntax.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using api::Role;

/// How many constants are looked through for the way a size was worked out.
constexpr unsigned MostConstants = 4;

bool pointsToConst(const Expr *Argument) {
  const QualType Type = Argument->getType();
  if (Argument->isGLValue())
    return Type.isConstQualified();
  return Type->isPointerType() && Type->getPointeeType().isConstQualified();
}

QualType pointeeOf(const Expr *Argument) {
  if (Argument->isGLValue() || !Argument->getType()->isPointerType())
    return Argument->getType();
  const QualType Written = Argument->IgnoreParenCasts()->getType();
  if (const ArrayType *Array = Written->getAsArrayTypeUnsafe())
    return Array->getElementType();
  return Written->isPointerType() ? Written->getPointeeType() : QualType();
}

ir::Argument::Breadth breadthOf(QualType Type) {
  const auto Among = [&](std::initializer_list<StringRef> Names) {
    return llvm::any_of(Names, [&](StringRef Name) { return isSpelledAs(Type, Name); });
  };
  if (Among({"size_t", "intptr_t", "uintptr_t", "ptrdiff_t"}))
    return ir::Argument::Shrinks;
  if (!Type->getAs<TypedefType>() && !Type->getAs<SubstTemplateTypeParmType>() &&
      !Type->getContainedAutoType() &&
      (Type->isSpecificBuiltinType(BuiltinType::Long) ||
       Type->isSpecificBuiltinType(BuiltinType::ULong)))
    return ir::Argument::Long;
  return Among({"cl_long", "cl_ulong", "int64_t", "uint64_t"}) ? ir::Argument::Stays
                                                               : ir::Argument::Unclear;
}

/// The variable in `sizeof p`, as the whole of a size or as a factor, if it only points to data.
const Expr *measuredPointer(const Expr *Size) {
  Size = Size->IgnoreParenCasts();
  if (const auto *Product = dyn_cast<BinaryOperator>(Size);
      Product && Product->getOpcode() == BO_Mul) {
    const Expr *Left = measuredPointer(Product->getLHS());
    return Left ? Left : measuredPointer(Product->getRHS());
  }
  const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(Size);
  if (!Trait || Trait->getKind() != UETT_SizeOf || Trait->isArgumentType())
    return nullptr;
  const QualType Type = Trait->getTypeOfArgument();
  const StringRef Class = standardName(Type->getAsCXXRecordDecl());
  const bool Points = (Type->isPointerType() && handleKind(Type) == api::ObjectKind::None &&
                       !Type->getPointeeType()->isPointerType()) ||
                      Class == "vector" || Class == "basic_string" || Class.ends_with("_ptr");
  return Points ? Trait->getArgumentExpr() : nullptr;
}

/// True for literals and enumerators, constants made of them, and sums of those. A product may
/// already hold the size of an element.
bool isUnscaled(const Expr *E, unsigned Depth = 0) {
  E = E->IgnoreParenCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(E))
    return (Sum->isAdditiveOp() || Sum->getOpcode() == BO_Shl) &&
           isUnscaled(Sum->getLHS(), Depth) && isUnscaled(Sum->getRHS(), Depth);
  const ValueDecl *Named = declarationOf(E);
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named))
    return Variable->getType().isConstQualified() && !isa<ParmVarDecl>(Variable) &&
           Variable->getAnyInitializer() && Depth < MostConstants &&
           isUnscaled(Variable->getAnyInitializer(), Depth + 1);
  if (const auto *Enumerator = dyn_cast_or_null<EnumConstantDecl>(Named))
    return Enumerator->getInitExpr() && Depth < MostConstants &&
           isUnscaled(Enumerator->getInitExpr(), Depth + 1);
  return isa<IntegerLiteral>(E);
}

void describeSize(ModuleBuilder &Module, const Expr *Size, ir::Argument &Facts) {
  const auto *Method = dyn_cast<CXXMemberCallExpr>(Size->IgnoreParenCasts());
  if (const Expr *Pointer = measuredPointer(Size)) {
    Facts.Form = ir::Argument::PointerSize;
    Facts.Measures = Module.text(spell(Pointer));
  } else if (Method && plainName(Method->getMethodDecl()) == "size" &&
             inStandardLibrary(*Method->getMethodDecl())) {
    Facts.Form = ir::Argument::ElementCount;
    Facts.Measures = Module.text(spell(Method->getImplicitObjectArgument()));
  } else if (isUnscaled(Size)) {
    Facts.Form = ir::Argument::Unscaled;
  }
}

} // namespace

ir::Argument Lowering::describe(const Expr *Argument) {
  ir::Argument Facts;
  if (Argument->getType().isNull())
    return Facts;
  Facts.ReadOnly = pointsToConst(Argument);
  if (isUnderstood(Argument->getType()))
    Facts.Extent = extentOf(Argument, Module.Context);
  const Expr *Written = Argument->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Written);
      Unary && Unary->getOpcode() == UO_AddrOf)
    Facts.Form = ir::Argument::AddressOf;
  else if (Argument->getType()->isPointerType() && Written->getType()->isIntegerType() &&
           (Module.size(Written->getType()) < Address.Size ||
            (isSpelledAs(Written->getType(), "size_t") && !isa<IntegerLiteral>(Written))))
    Facts.Form = ir::Argument::Number;

  const QualType Pointee = pointeeOf(Argument);
  if (!isUnderstood(Pointee) || !Module.size(Pointee))
    return Facts;
  if (const api::ObjectKind Kind = wrappedKind(Pointee->getAsCXXRecordDecl());
      Kind != api::ObjectKind::None) {
    Facts.Pointee = {ir::Type::Handle, Kind};
  } else if (!isAggregate(Pointee)) {
    Facts.Pointee = Module.type(Pointee);
    Facts.PointeeWidth = breadthOf(Pointee);
  }
  return Facts;
}

ApiCall &ApiCall::add(Role Plays, Operand Value, const Expr *Source) {
  Values.push_back(Value);
  Sources.push_back(Source);
  ir::Argument &Facts = Arguments.emplace_back(Source ? L.describe(Source) : ir::Argument());
  Facts.Plays = Plays;
  if (!Source || Source->getType().isNull())
    return *this;
  if (api::familyOf(Plays) != api::Family::None) {
    const FlagSyntax Syntax = flagSyntax(Source, L.Module.Context);
    Facts.Logical = Syntax.Logical;
    for (const StringRef Name : Syntax.Constants)
      Facts.Constants.push_back(L.Module.text(Name));
  } else if (Plays == Role::Size || Plays == Role::QuerySize || Plays == Role::ArgumentSize) {
    describeSize(L.Module, Source, Facts);
  }
  if (api::shapeOf(Plays) == api::Shape::Integer)
    return *this;

  // Where `&x` is itself the mistake, a message has to say so.
  const bool Shown = Facts.Form == ir::Argument::AddressOf &&
                     (api::shapeOf(Plays) == api::Shape::Handle || Plays == Role::MappedPointer ||
                      Plays == Role::SvmPointer);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Source->IgnoreParenCasts());
      Unary && Facts.ReadOnly)
    Facts.Field = L.Module.accountFor(declarationOf(Unary->getSubExpr()));
  const std::string Name = spell(Source);
  Facts.Spelling = L.Module.text(Shown && !Name.empty() ? "&" + Name : Name);
  return *this;
}

Operand ApiCall::emit(ir::Origin From, StringRef Spelling) {
  ir::Instruction &I = L.Code.emit(Opcode::Api, Values);
  I.ApiIndex = &Callee - api::functions().data();
  I.From = From;
  I.HasStatus = From != ir::Origin::Implicit && !L.isLibrary() &&
                (Callee.returnsStatus() || Callee.has(Role::StatusOut));
  I.Spelling = L.Module.text(Spelling);
  I.Arguments = std::move(Arguments);
  if (Written && !L.isLibrary())
    L.Edits.offer(*Written, Sources, I);
  return L.Code.result(I);
}

} // namespace cllint::frontend
