#include "frontend/matchers/ApiCalls.h"

#include "api/Spellings.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cllint::frontend {
namespace {

const FunctionProtoType *signatureOf(const ValueDecl &D) {
  QualType Type = D.getType().getNonReferenceType();
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  return Type->getAs<FunctionProtoType>();
}

bool fits(QualType Parameter, api::Role Role) {
  switch (api::shapeOf(Role)) {
  case api::Shape::Integer:
    return Parameter->isIntegralOrEnumerationType();
  case api::Shape::Pointer:
    return Parameter->isPointerType();
  case api::Shape::Handle:
    return handleKind(Parameter) == api::objectOf(Role);
  }
  return false;
}

bool hasSignature(const FunctionProtoType &Signature, const api::Function &Wanted) {
  const QualType Result = Signature.getReturnType();
  return !Signature.isVariadic() && Wanted.returnsStatus() == Result->isIntegerType() &&
         !Result->isBooleanType() && llvm::equal(Signature.param_types(), Wanted.Parameters, fits);
}

} // namespace

const api::Function *apiFunction(const Decl *Callee) {
  const auto *Named = dyn_cast_or_null<ValueDecl>(Callee);
  const FunctionProtoType *Signature = Named ? signatureOf(*Named) : nullptr;
  if (!Signature)
    return nullptr;
  const StringRef Name = plainName(Named);
  const auto *Direct = dyn_cast<FunctionDecl>(Named);
  const api::Function *Found = api::functionNamedIn(Name);
  if (!Found && !Direct)
    Found = api::functionRenamedAs(Name);
  // The headers have a pointer type for each function of an extension.
  if (const auto *Alias = Named->getType()->getAs<TypedefType>(); !Found && !Direct && Alias)
    Found = api::functionNamedIn(plainName(Alias->getDecl()));
  // A shim that defines the API is modelled; a wrapper with a name of its own is read.
  if (!Found || (Direct && Name != Found->Name && Direct->hasBody()))
    return nullptr;
  return hasSignature(*Signature, *Found) ? Found : nullptr;
}

std::optional<NamedCall> namedCall(const Stmt &S) {
  const Expr *Callee = nullptr;
  ArrayRef<const Expr *> Arguments;
  if (const auto *Call = dyn_cast<CallExpr>(&S); Call && !isa<CXXOperatorCallExpr>(Call)) {
    Callee = Call->getCallee();
    Arguments = {Call->getArgs(), Call->getNumArgs()};
  } else if (const auto *Broken = dyn_cast<RecoveryExpr>(&S);
             Broken && !Broken->subExpressions().empty()) {
    Callee = Broken->subExpressions().front();
    Arguments = Broken->subExpressions().drop_front();
  }
  if (!Callee)
    return std::nullopt;
  Callee = Callee->IgnoreParenCasts();
  while (const auto *Unary = dyn_cast<UnaryOperator>(Callee))
    Callee = Unary->getSubExpr()->IgnoreParenCasts();

  NamedCall Found{dyn_cast_or_null<NamedDecl>(Callee->getReferencedDeclOfCallee()), "",
                  Callee->getExprLoc(), Arguments};
  const IdentifierInfo *Name = nullptr;
  if (const auto *Unresolved = dyn_cast<OverloadExpr>(Callee)) {
    Name = Unresolved->getName().getAsIdentifierInfo();
    if (Unresolved->getNumDecls() == 1)
      Found.Callee = Unresolved->decls_begin()->getUnderlyingDecl();
  } else if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee)) {
    Name = Member->getMember().getAsIdentifierInfo();
    Found.Where = Member->getMemberLoc();
  }
  Found.Name = Name ? Name->getName() : plainName(Found.Callee);
  return Found.Name.empty() ? std::nullopt : std::optional(Found);
}

const api::Function *apiFunction(const NamedCall &Call) {
  const api::Function *Found = apiFunction(Call.Callee);
  const auto Expands = [](const Expr *Argument) { return isa<PackExpansionExpr>(Argument); };
  return Found && Found->Parameters.size() == Call.Arguments.size() &&
                 llvm::none_of(Call.Arguments, Expands)
             ? Found
             : nullptr;
}

StringRef calleeMacro(const NamedCall &Call, const ASTContext &Context) {
  return Call.Where.isMacroID() ? Lexer::getImmediateMacroName(
                                      Call.Where, Context.getSourceManager(), Context.getLangOpts())
                                : "";
}

ir::Origin originOf(const NamedCall &Call, const api::Function &Api) {
  if (Call.Name == Api.Name || api::isExtension(Call.Name))
    return ir::Origin::Direct;
  if (isa<FunctionDecl>(Call.Callee))
    return ir::Origin::Namesake;
  if (calleeMacro(Call, Call.Callee->getASTContext()) == Api.Name)
    return ir::Origin::Direct;
  bool IsNamed = api::functionNamedIn(Call.Name);
  for (QualType Type = cast<ValueDecl>(Call.Callee)->getType(), Inner; !Type.isNull();
       Type = Inner) {
    const Expr *Copied = nullptr;
    if (const auto *TypeOf = dyn_cast<TypeOfExprType>(Type))
      Copied = TypeOf->getUnderlyingExpr();
    else if (const auto *Declared = dyn_cast<DecltypeType>(Type))
      Copied = Declared->getUnderlyingExpr();
    else if (const auto *Alias = dyn_cast<TypedefType>(Type))
      IsNamed |= api::functionNamedIn(plainName(Alias->getDecl())) == &Api;
    if (Copied &&
        plainName(dyn_cast_or_null<NamedDecl>(Copied->getReferencedDeclOfCallee())) == Api.Name)
      return ir::Origin::Direct;
    Inner = Type->getLocallyUnqualifiedSingleStepDesugaredType();
    if (Inner.getTypePtr() == Type.getTypePtr())
      Inner = Type->getPointeeType();
  }
  return IsNamed ? ir::Origin::Namesake : ir::Origin::Lookalike;
}

const api::Wrapper *describedAs(const NamedDecl *Callee, ArrayRef<api::Wrapper> Wrappers) {
  const StringRef Name = plainName(Callee);
  for (const api::Wrapper &Each : Wrappers)
    if (!Name.empty() && StringRef(Each.Name).ends_with(Name) &&
        (Each.Name == Name || Each.Name == Callee->getQualifiedNameAsString()))
      return &Each;
  return nullptr;
}

} // namespace cllint::frontend
