#include "frontend/recovery/Unresolved.h"

#include "frontend/matchers/ApiCalls.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cllint::frontend {
namespace {

bool hasNoType(const Expr &E) {
  return E.getType().isNull() || E.isTypeDependent() || isa<RecoveryExpr>(E) ||
         E.getType()->isPlaceholderType();
}

class Resolver {
public:
  Resolver(ArrayRef<const Expr *> Written, ASTContext &Context)
      : Written(Written), Context(Context) {}

  void consider(NamedDecl *Candidate) {
    FunctionDecl *F = Candidate->getUnderlyingDecl()->getAsFunction();
    if (!F || F->isDeleted() || F->isInvalidDecl() || Written.size() > F->getNumParams() ||
        Written.size() < F->getMinRequiredArguments() ||
        (F->isTemplated() && (!inBindings(*F) || plainName(F) != "setArg")) ||
        llvm::any_of(Written, llvm::IsaPred<PackExpansionExpr>))
      return;
    std::vector<Expr *> Converted;
    for (const auto &[Index, Parameter] : llvm::enumerate(F->parameters()))
      if (!Converted.emplace_back(
              Index < Written.size()
                  ? convert(const_cast<Expr *>(Written[Index]), Parameter->getType())
                  : defaultOf(*Parameter)))
        return;
    // The overloads of one method of the bindings all stand for the same call.
    IsOpen |= Chosen && !(inBindings(*F) && !isa<CXXConstructorDecl>(F));
    if (!Chosen) {
      Chosen = F;
      Arguments = std::move(Converted);
    }
  }

  FunctionDecl *callee() const { return IsOpen ? nullptr : Chosen; }

  std::vector<Expr *> Arguments;

private:
  Expr *defaultOf(ParmVarDecl &Parameter) const {
    return Parameter.hasUnparsedDefaultArg() || Parameter.hasUninstantiatedDefaultArg()
               ? nullptr
               : Parameter.getDefaultArg();
  }

  Expr *implicit(CastKind Kind, QualType Type, Expr *From) const {
    return ImplicitCastExpr::Create(Context, Type, Kind, From, nullptr, VK_PRValue, {});
  }

  Expr *unknown(Expr *From, QualType Type) const {
    return RecoveryExpr::Create(Context, Type, From->getBeginLoc(), From->getBeginLoc(), From);
  }

  /// Null if the argument does not suit the parameter.
  Expr *convert(Expr *Given, QualType Parameter) const {
    const QualType Wanted = Parameter.getNonReferenceType(), Has = Given->getType();
    if (Wanted->isDependentType()) {
      if (Wanted->isPointerType() || (!hasNoType(*Given) && Has->isPointerType()))
        return nullptr;
      return hasNoType(*Given) ? unknown(Given, standInType(Context)) : Given;
    }
    if (hasNoType(*Given) || isa<InitListExpr>(Given))
      return unknown(Given, Wanted);
    if (const CXXRecordDecl *Class = Wanted->getAsCXXRecordDecl()) {
      const CXXRecordDecl *Own = Has->getAsCXXRecordDecl();
      if (Own && Parameter->isReferenceType() &&
          (declaresSameEntity(Own, Class) ||
           (wrappedKind(Class) != api::ObjectKind::None && wrappedKind(Own) == wrappedKind(Class))))
        return Given;
      return wrappedKind(Class) == api::ObjectKind::None ? unknown(Given, Wanted) : nullptr;
    }
    if (Has->isRecordType() || Has->isFunctionType())
      return nullptr;
    if (Parameter->isReferenceType())
      return Given->isGLValue() && Context.hasSameUnqualifiedType(Has, Wanted)
                 ? Given
                 : unknown(Given, Wanted);
    if (Has->isArrayType())
      return Wanted->isPointerType()
                 ? implicit(CK_ArrayToPointerDecay, Context.getArrayDecayedType(Has), Given)
                 : nullptr;
    return scalar(Given->isGLValue() ? implicit(CK_LValueToRValue, Has.getUnqualifiedType(), Given)
                                     : Given,
                  Wanted);
  }

  Expr *scalar(Expr *Value, QualType Wanted) const {
    const QualType Has = Value->getType();
    if (Wanted->isPointerType() && !Value->isValueDependent() &&
        Value->isNullPointerConstant(Context, Expr::NPC_NeverValueDependent))
      return implicit(CK_NullToPointer, Wanted, Value);
    if (Has->isPointerType() != Wanted->isPointerType())
      return isStandIn(Has) || isStandIn(Wanted) ? unknown(Value, Wanted) : nullptr;
    if (Has->isPointerType())
      return Has->getPointeeCXXRecordDecl() && Wanted->getPointeeCXXRecordDecl() &&
                     !declaresSameEntity(Has->getPointeeCXXRecordDecl(),
                                         Wanted->getPointeeCXXRecordDecl())
                 ? unknown(Value, Wanted)
                 : Value;
    if (Has->isIntegralOrEnumerationType() && Wanted->isIntegralOrEnumerationType())
      return implicit(Wanted->isBooleanType() ? CK_IntegralToBoolean : CK_IntegralCast, Wanted,
                      Value);
    return Context.hasSameUnqualifiedType(Has, Wanted) ? Value : unknown(Value, Wanted);
  }

  const ArrayRef<const Expr *> Written;
  ASTContext &Context;
  FunctionDecl *Chosen = nullptr;
  bool IsOpen = false;
};

/// The object of a method that a callee names, if its class is the method's own.
Expr *objectOf(Expr &Callee, const CXXMethodDecl &Method, ASTContext &Context) {
  if (auto *Member = dyn_cast<MemberExpr>(&Callee))
    return Member->getBase();
  auto *Open = dyn_cast<UnresolvedMemberExpr>(&Callee);
  if (!Open || !declaresSameEntity(Open->getNamingClass(), Method.getParent()))
    return nullptr;
  return Open->isImplicitAccess()
             ? CXXThisExpr::Create(Context, Open->getMemberLoc(), Method.getThisType(), true)
             : Open->getBase();
}

} // namespace

const CallExpr *resolveCall(const Expr &Broken, ASTContext &Context) {
  const std::optional<NamedCall> Call = namedCall(Broken);
  if (!Call)
    return nullptr;
  Expr *Named = const_cast<Expr *>(cast<Expr>(*Broken.child_begin()))->IgnoreParenImpCasts();
  Resolver Choice(Call->Arguments, Context);
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Named);
      Overloads && !Overloads->hasExplicitTemplateArgs())
    llvm::for_each(Overloads->decls(), [&](NamedDecl *Each) { Choice.consider(Each); });
  else if (!Overloads && Call->Callee)
    Choice.consider(const_cast<NamedDecl *>(Call->Callee));
  FunctionDecl *F = Choice.callee();
  // The models of the other libraries count on sound arguments.
  if (!F || (inSystemHeader(*F) && !inBindings(*F)) || inCLibrary(*F) || F->isImplicit() ||
      isAggregate(F->getReturnType()) || F->getReturnType()->isUndeducedType())
    return nullptr;
  const ExprValueKind Kind = Expr::getValueKindForType(F->getReturnType());
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (!Method || Method->isStatic())
    return CallExpr::Create(
        Context,
        new (Context) DeclRefExpr(Context, F, false, F->getType(), VK_LValue, Broken.getBeginLoc()),
        Choice.Arguments, F->getCallResultType(), Kind, Broken.getEndLoc(), {});
  Expr *Object = objectOf(*Named, *Method, Context);
  if (!Object || (hasNoType(*Object) && !isa<CXXThisExpr>(Object)))
    return nullptr;
  auto *Member = MemberExpr::CreateImplicit(Context, Object, Object->getType()->isPointerType(), F,
                                            Context.BoundMemberTy, VK_PRValue, OK_Ordinary);
  Member->setMemberLoc(Call->Where);
  return CXXMemberCallExpr::Create(Context, Member, Choice.Arguments, F->getCallResultType(), Kind,
                                   Broken.getEndLoc(), {});
}

const CXXConstructExpr *resolveConstruction(const Expr &Broken, QualType Type,
                                            ASTContext &Context) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (wrappedKind(Class) == api::ObjectKind::None ||
      !isa<ParenListExpr, CXXUnresolvedConstructExpr, RecoveryExpr>(Broken))
    return nullptr;
  llvm::SmallVector<const Expr *> Written;
  for (const Stmt *Each : Broken.children())
    Written.push_back(cast<Expr>(Each));
  Resolver Choice(Written, Context);
  for (CXXConstructorDecl *Each : Class->getDefinition()->ctors())
    if (Written.size() > 1 && Each->getNumParams() &&
        Each->getParamDecl(0)->getType()->isReferenceType() && !hasNoType(*Written.front()))
      Choice.consider(Each);
  auto *Constructor = cast_or_null<CXXConstructorDecl>(Choice.callee());
  return Constructor
             ? CXXConstructExpr::Create(Context, Type, Broken.getBeginLoc(), Constructor, false,
                                        Choice.Arguments, false, false, false, false,
                                        CXXConstructionKind::Complete, Broken.getSourceRange())
             : nullptr;
}

} // namespace cllint::frontend
