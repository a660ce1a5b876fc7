#include "frontend/matchers/Searches.h"

#include "frontend/matchers/Matchers.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using namespace ast_matchers;

constexpr StringRef Wanted = "wanted";

template <typename Node>
std::vector<const Node *> allIn(const Stmt *Code, const StatementMatcher &Pattern,
                                ASTContext &Context) {
  std::vector<const Node *> Found;
  if (Code)
    for (const BoundNodes &Each : match(Pattern, *Code, Context))
      Found.push_back(Each.getNodeAs<Node>(Wanted));
  return Found;
}

AST_MATCHER_P(RecordDecl, hasOnlyField, Matcher<FieldDecl>, Inner) {
  return llvm::hasSingleElement(Node.fields()) &&
         Inner.matches(**Node.field_begin(), Finder, Builder);
}

AST_MATCHER_P(CallExpr, hasEveryArgument, Matcher<Expr>, Inner) {
  return llvm::all_of(Node.arguments(),
                      [&](const Expr *Each) { return Inner.matches(*Each, Finder, Builder); });
}

AST_MATCHER(Expr, isPlainNumber) {
  return Node.getType()->isArithmeticType() && !isStandIn(Node.getType()) &&
         !isSpelledAs(Node.IgnoreParenImpCasts()->getType(), "cl_int");
}

} // namespace

std::vector<const ValueDecl *> comparedWithSuccess(const Stmt *Code, ASTContext &Context) {
  static const StatementMatcher Pattern = forEachPart({binaryOperator(
      hasAnyOperatorName("==", "!="),
      hasOperands(ignoringParenCasts(declRefExpr(to(valueDecl().bind(Wanted)))),
                  expr(ignoringParenCasts(integerLiteral()), isWrittenAs("CL_SUCCESS"))))});
  return allIn<ValueDecl>(Code, Pattern, Context);
}

std::vector<const Expr *> placesNamedIn(const Stmt *Code, ASTContext &Context) {
  static const StatementMatcher Pattern =
      forEachPart({declRefExpr().bind(Wanted), memberExpr().bind(Wanted)});
  return allIn<Expr>(Code, Pattern, Context);
}

std::vector<const ValueDecl *> staticsNamedIn(const Stmt *Initializer, ASTContext &Context) {
  static const StatementMatcher Pattern = forEachPart(
      {declRefExpr(to(valueDecl(anyOf(functionDecl(), varDecl(hasGlobalStorage(),
                                                              unless(hasType(isConstQualified())))))
                          .bind(Wanted)))},
      lambdaExpr());
  return allIn<ValueDecl>(Initializer, Pattern, Context);
}

bool belongsToOwner(const FunctionDecl &F) {
  static const DeclarationMatcher Pattern =
      cxxMethodDecl(ofClass(cxxRecordDecl(unless(isLambda()), hasOnlyField(hasType(isHandle())))));
  return !match(Pattern, F, F.getASTContext()).empty();
}

bool passesNumbersToUndeclared(const Expr &Call, ASTContext &Context) {
  static const StatementMatcher Pattern =
      callExpr(callee(functionDecl(isImplicit())),
               hasEveryArgument(expr(isPlainNumber(), unless(ignoringParenImpCasts(callExpr())))),
               unless(hasEveryArgument(integerLiteral())));
  return !match(Pattern, Call, Context).empty();
}

} // namespace cllint::frontend
