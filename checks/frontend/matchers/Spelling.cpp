#include "frontend/matchers/Spelling.h"

#include "frontend/matchers/Declarations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cllint::frontend {
namespace {

std::string subscript(const Expr *Array, const Expr *Index) {
  const std::string Name = spell(Array);
  if (Name.empty())
    return "";
  const auto *Literal = dyn_cast<IntegerLiteral>(Index->IgnoreParenCasts());
  const std::string Inside =
      Literal ? std::to_string(Literal->getValue().getLimitedValue()) : spell(Index);
  return Name + "[" + (Inside.empty() ? "..." : Inside) + "]";
}

std::string spellCall(const CallExpr &Call) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call)) {
    if (Operator->getOperator() == OO_Subscript && Call.getNumArgs() == 2)
      return subscript(Call.getArg(0), Call.getArg(1));
    return Call.getNumArgs() == 1 ? spell(Call.getArg(0)) : "";
  }
  const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
  if (!Method || Call.getNumArgs() || !Method->getMethodDecl())
    return "";
  const StringRef Name = plainName(Method->getMethodDecl());
  if (Name.empty() || Name == "get" || Name == "data" || Name == "begin")
    return spell(Method->getImplicitObjectArgument());
  const std::string Callee = spell(Call.getCallee());
  return Callee.empty() ? "" : Callee + "()";
}

} // namespace

SourceLocation placeOf(const Stmt &S) {
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&S))
    return Call->getExprLoc();
  // A template's call has to get the place that it has in the instances.
  if (const auto *Call = dyn_cast<CallExpr>(&S); Call && !isa<CXXOperatorCallExpr>(Call))
    if (const Expr *Callee = Call->getCallee()->IgnoreParenImpCasts();
        isa<MemberExpr, UnresolvedMemberExpr, CXXDependentScopeMemberExpr>(Callee))
      return isa<CXXDependentScopeMemberExpr>(Callee)
                 ? cast<CXXDependentScopeMemberExpr>(Callee)->getMemberLoc()
                 : Callee->getExprLoc();
  if (const auto *Broken = dyn_cast<RecoveryExpr>(&S); Broken && !Broken->subExpressions().empty())
    if (const Expr *Callee = Broken->subExpressions().front();
        isa<UnresolvedMemberExpr>(Callee) ||
        (!Callee->getType().isNull() && Callee->hasPlaceholderType(BuiltinType::BoundMember)))
      return Callee->getExprLoc();
  return S.getBeginLoc();
}

std::string spell(const Expr *E) {
  E = E->IgnoreParenCasts();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E)) {
    // The variables that the compiler makes for `for (x : v)` go by the name of `v`.
    const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl());
    if (Variable && Variable->isImplicit() && !Variable->isInitCapture() && Variable->getInit())
      return spell(Variable->getInit()->IgnoreUnlessSpelledInSource());
    return plainName(Reference->getDecl()).str();
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const std::string Base = spell(Member->getBase());
    const std::string Name = plainName(Member->getMemberDecl()).str();
    if (Base.empty() || Name.empty())
      return Base + Name;
    return Base + (Member->isArrow() ? "->" : ".") + Name;
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return subscript(Element->getBase(), Element->getIdx());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    const std::string Inner = spell(Unary->getSubExpr());
    return Unary->getOpcode() == UO_Deref && !Inner.empty() ? "*" + Inner : Inner;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return Binary->isAdditiveOp() && E->getType()->isPointerType() ? spell(Binary->getLHS()) : "";
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return spellCall(*Call);
  return "";
}

std::string spellBase(const Expr *Place) {
  Place = Place->IgnoreParenCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Place))
    return spell(Element->getBase());
  if (const auto *Member = dyn_cast<MemberExpr>(Place))
    return Member->isArrow() ? spell(Member->getBase()) : spellBase(Member->getBase());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Place))
    return spell(Unary->getSubExpr());
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Place))
    return spell(Operator->getArg(0));
  if (const auto *Named = dyn_cast<DeclRefExpr>(Place);
      Named && Named->getDecl()->getType()->isReferenceType())
    return spell(Named);
  return "";
}

const ValueDecl *declarationOf(const Expr *Place) {
  Place = Place->IgnoreParenCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Place))
    return Member->getMemberDecl();
  const auto *Named = dyn_cast<DeclRefExpr>(Place);
  return Named ? Named->getDecl() : nullptr;
}

StringRef macroName(const Expr &E, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation At = E.getBeginLoc();
  // Inside another macro's argument, the constant's own expansion is where the token was spelled.
  while (At.isMacroID() && Sources.isMacroArgExpansion(At))
    At = Sources.getImmediateSpellingLoc(At);
  return At.isMacroID() ? Lexer::getImmediateMacroName(At, Sources, Context.getLangOpts()) : "";
}

} // namespace cllint::frontend
