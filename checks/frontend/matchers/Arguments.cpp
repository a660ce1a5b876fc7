#include "frontend/matchers/Arguments.h"

#include "api/Flags.h"
#include "frontend/matchers/Matchers.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using namespace ast_matchers;

/// How many named constants are looked through for the way that a value was worked out.
constexpr unsigned MostConstants = 4;

/// The expression itself, or any factor of it if it is a product.
AST_MATCHER_P(Expr, hasFactor, Matcher<Expr>, Inner) {
  const Expr *Whole = Node.IgnoreParenCasts();
  const auto *Product = dyn_cast<BinaryOperator>(Whole);
  if (!Product || Product->getOpcode() != BO_Mul)
    return Inner.matches(*Whole, Finder, Builder);
  return matches(*Product->getLHS(), Finder, Builder) ||
         matches(*Product->getRHS(), Finder, Builder);
}

/// `sizeof x`, as opposed to `sizeof(T)`.
AST_MATCHER_P(UnaryExprOrTypeTraitExpr, measures, Matcher<Expr>, Operand) {
  return Node.getKind() == UETT_SizeOf && !Node.isArgumentType() &&
         Operand.matches(*Node.getArgumentExpr(), Finder, Builder);
}

AST_MATCHER(UnaryExprOrTypeTraitExpr, measuresFixedNumber) {
  const QualType Type = Node.getTypeOfArgument();
  return Node.getKind() == UETT_SizeOf && Type->isArithmeticType() && !Type->isBitIntType() &&
         (Type->isFloatingType() || breadthOf(Type) == ir::Argument::Stays ||
          sizeOf(Type, Finder->getASTContext()) < 4 ||
          Type->isSpecificBuiltinType(BuiltinType::Int) ||
          Type->isSpecificBuiltinType(BuiltinType::UInt)) &&
         breadthOf(Type) != ir::Argument::Shrinks;
}

/// A value whose own size says nothing of the data that it stands for.
AST_MATCHER(Expr, refersToData) {
  const QualType Type = Node.getType();
  const StringRef Class = standardName(Type->getAsCXXRecordDecl());
  return (Type->isPointerType() && handleKind(Type) == api::ObjectKind::None &&
          !Type->getPointeeType()->isPointerType()) ||
         Class == "vector" || Class == "basic_string" || Class.ends_with("_ptr");
}

/// True for literals, constants and enumerators that are made of literals, and sums of those. A
/// product may already hold the size of an element.
bool lacksFactor(const Expr *E, unsigned Depth) {
  E = E->IgnoreParenCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(E))
    return (Sum->isAdditiveOp() || Sum->getOpcode() == BO_Shl) &&
           lacksFactor(Sum->getLHS(), Depth) && lacksFactor(Sum->getRHS(), Depth);
  const ValueDecl *Named = declarationOf(E);
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named))
    return Variable->getType().isConstQualified() && !isa<ParmVarDecl>(Variable) &&
           Variable->getAnyInitializer() && Depth < MostConstants &&
           lacksFactor(Variable->getAnyInitializer(), Depth + 1);
  if (const auto *Enumerator = dyn_cast_or_null<EnumConstantDecl>(Named))
    return Enumerator->getInitExpr() && Depth < MostConstants &&
           lacksFactor(Enumerator->getInitExpr(), Depth + 1);
  return isa<IntegerLiteral>(E);
}

AST_MATCHER(Expr, isUnscaled) { return lacksFactor(&Node, 0); }

void collectFlags(const Expr *E, const ASTContext &Context, FlagSyntax &Found, unsigned Depth) {
  E = E->IgnoreParenCasts();
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (Binary && Binary->isLogicalOp()) {
    // Only flags themselves count: `a || b` on conditions merely yields the value 1.
    const size_t Before = Found.Constants.size();
    collectFlags(Binary->getLHS(), Context, Found, Depth);
    collectFlags(Binary->getRHS(), Context, Found, Depth);
    Found.Logical |= Found.Constants.size() > Before;
  } else if (Binary && (Binary->getOpcode() == BO_Or || Binary->getOpcode() == BO_Add)) {
    collectFlags(Binary->getLHS(), Context, Found, Depth);
    collectFlags(Binary->getRHS(), Context, Found, Depth);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    collectFlags(Choice->getTrueExpr(), Context, Found, Depth);
    collectFlags(Choice->getFalseExpr(), Context, Found, Depth);
  } else if (const auto *Reference = dyn_cast<DeclRefExpr>(E)) {
    const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl());
    if (Variable && !isa<ParmVarDecl>(Variable) && Variable->getAnyInitializer() &&
        Depth < MostConstants)
      collectFlags(Variable->getAnyInitializer(), Context, Found, Depth + 1);
  } else if (isa<IntegerLiteral>(E) || (Binary && Binary->getOpcode() == BO_Shl)) {
    if (const StringRef Name = macroName(*E, Context); api::familyOf(Name) != api::Family::None)
      Found.Constants.push_back(Name);
  }
}

} // namespace

int64_t extentOf(const Expr *Argument, const ASTContext &Context) {
  const auto SizeOfObject = [&](QualType Type) {
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    const bool MayBeBase =
        Class && Class->hasDefinition() && Class->isPolymorphic() && !inStandardLibrary(*Class);
    return MayBeBase || !isUnderstood(Type) ? 0 : sizeOf(Type, Context);
  };
  // `char name[1]` at the end of a struct stands for as many bytes as were allocated.
  if (const auto *Member = dyn_cast<MemberExpr>(Argument->IgnoreParenCasts());
      Member && Member->isFlexibleArrayMemberLike(
                    const_cast<ASTContext &>(Context),
                    LangOptions::StrictFlexArraysLevelKind::OneZeroOrIncomplete))
    return 0;
  if (Argument->isGLValue() || Argument->getType()->isRecordType())
    return SizeOfObject(Argument->getType());
  Argument = Argument->IgnoreParenCasts();
  if (Argument->getType()->isArrayType())
    return SizeOfObject(Argument->getType());
  const auto *Unary = dyn_cast<UnaryOperator>(Argument);
  if (!Unary || Unary->getOpcode() != UO_AddrOf)
    return 0;
  // The address of an element stands for the rest of its array too.
  const Expr *Place = Unary->getSubExpr()->IgnoreParens();
  return isa<DeclRefExpr, MemberExpr>(Place) ? SizeOfObject(Place->getType()) : 0;
}

SizeSyntax sizeSyntax(const Expr &Size, ASTContext &Context) {
  static const MatchTable<Stmt, ir::Argument::Shape> Forms = {
      {ir::Argument::PointerSize,
       expr(hasFactor(unaryExprOrTypeTraitExpr(measures(expr(refersToData()).bind("measured")))))},
      {ir::Argument::ElementCount, expr(ignoringParenCasts(cxxMemberCallExpr(
                                       callee(cxxMethodDecl(hasName("size"), isStandard())),
                                       onImplicitObjectArgument(expr().bind("measured")))))},
      {ir::Argument::NumberSize, expr(hasFactor(unaryExprOrTypeTraitExpr(measuresFixedNumber())))},
      {ir::Argument::Unscaled, expr(isUnscaled())}};
  const auto Found = Forms.find(Size, Context);
  if (!Found)
    return {};
  return {Found->first, Found->second.getNodeAs<Expr>("measured")};
}

FlagSyntax flagSyntax(const Expr *Flags, const ASTContext &Context) {
  FlagSyntax Found;
  collectFlags(Flags, Context, Found, 0);
  return Found;
}

} // namespace cllint::frontend
