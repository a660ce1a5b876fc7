#include "frontend/lowering/ApiCall.h"

#include "api/Flags.h"
#include "frontend/matchers/Arguments.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using api::Role;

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
  else if (Argument->isPRValue() && Argument->getType()->isPointerType() &&
           Written->getType()->isIntegerType() &&
           (Module.size(Written->getType()) < Module.sizeType().Size ||
            (isSpelledAs(Written->getType(), "size_t") && !isa<IntegerLiteral>(Written))))
    Facts.Form = ir::Argument::Number;

  const QualType Pointee = pointeeOf(Argument);
  if (!isUnderstood(Pointee) || !Module.size(Pointee))
    return Facts;
  if (isTrialType(Pointee)) {
    Facts.Extent = 0;
  } else if (const api::ObjectKind Kind = wrappedKind(Pointee->getAsCXXRecordDecl());
             Kind != api::ObjectKind::None) {
    Facts.Pointee = {ir::Type::Handle, Kind, 0, Module.sizeType().Size};
  } else if (!isAggregate(Pointee)) {
    Facts.Pointee = Module.type(Pointee);
    Facts.PointeeWidth = breadthOf(Pointee);
  }
  return Facts;
}

ApiCall &ApiCall::add(Role Plays, Operand Value, const Expr *Source) {
  // What a kernel or a query expects tells nothing against a made-up type.
  const bool IsMadeUp = L.isTrial() && (Plays == Role::ArgumentSize || Plays == Role::QuerySize);
  Values.push_back(IsMadeUp ? Operand{} : Value);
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
    const SizeSyntax Syntax = sizeSyntax(*Source, L.Module.Context);
    if (Syntax.Form != ir::Argument::Other)
      Facts.Form = Syntax.Form;
    if (Syntax.Measured)
      Facts.Measures = L.Module.text(spell(Syntax.Measured));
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
