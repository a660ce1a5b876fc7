#include "frontend/Syntax.h"

#include "api/Flags.h"
#include "frontend/Recognize.h"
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
    if (Variable && !isa<ParmVarDecl>(Variable) && Variable->getAnyInitializer() && Depth < 4)
      collectFlags(Variable->getAnyInitializer(), Context, Found, Depth + 1);
  } else if (isa<IntegerLiteral>(E) || (Binary && Binary->getOpcode() == BO_Shl)) {
    if (const StringRef Name = macroName(*E, Context); api::familyOf(Name) != api::Family::None)
      Found.Constants.push_back(Name);
  }
}

} // namespace

void forEachStatement(const Stmt *Whole, llvm::function_ref<void(const Stmt &)> Each) {
  llvm::SmallVector<const Stmt *, 64> Waiting{Whole};
  while (!Waiting.empty()) {
    if (const Stmt *S = Waiting.pop_back_val()) {
      Each(*S);
      llvm::append_range(Waiting, S->children());
    }
  }
}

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
  return S.getBeginLoc();
}

int64_t sizeOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors() ||
      Type->isIncompleteType() || Type->isFunctionType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || Type->isSizelessType() || !Type->isConstantSizeType())
    return 0;
  if (Type->isReferenceType())
    return 8;
  const RecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record && Record->isInvalidDecl() ? 0 : Context.getTypeSizeInChars(Type).getQuantity();
}

bool isUnderstood(QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors())
    return false;
  const QualType Element(Type->getBaseElementTypeUnsafe(), 0);
  const RecordDecl *Record = Element->getAsRecordDecl();
  if (!Record || inStandardLibrary(*Record))
    return !isStandIn(Element);
  return !Record->isInvalidDecl() && llvm::all_of(Record->fields(), [](const FieldDecl *F) {
    return isUnderstood(F->getType());
  });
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

bool isSpelledAs(QualType Type, StringRef Typedef) {
  for (const TypedefType *Alias = nullptr; (Alias = Type->getAs<TypedefType>());
       Type = Alias->desugar())
    if (plainName(Alias->getDecl()) == Typedef)
      return true;
  return false;
}

StringRef macroName(const Expr &E, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation At = E.getBeginLoc();
  // Inside another macro's argument, the constant's own expansion is where the token was spelled.
  while (At.isMacroID() && Sources.isMacroArgExpansion(At))
    At = Sources.getImmediateSpellingLoc(At);
  return At.isMacroID() ? Lexer::getImmediateMacroName(At, Sources, Context.getLangOpts()) : "";
}

llvm::SmallVector<const ValueDecl *, 4> comparedWithSuccess(const Stmt &Body,
                                                            const ASTContext &Context) {
  llvm::SmallVector<const ValueDecl *, 4> Found;
  forEachStatement(&Body, [&](const Stmt &S) {
    const auto *Test = dyn_cast<BinaryOperator>(&S);
    if (!Test || !Test->isEqualityOp())
      return;
    for (const auto &[One, Other] :
         {std::pair(Test->getLHS(), Test->getRHS()), std::pair(Test->getRHS(), Test->getLHS())})
      if (const auto *Variable = dyn_cast<DeclRefExpr>(One->IgnoreParenCasts());
          Variable && isa<IntegerLiteral>(Other->IgnoreParenCasts()) &&
          macroName(*Other, Context) == "CL_SUCCESS")
        Found.push_back(Variable->getDecl());
  });
  return Found;
}

FlagSyntax flagSyntax(const Expr *Flags, const ASTContext &Context) {
  FlagSyntax Found;
  collectFlags(Flags, Context, Found, 0);
  return Found;
}

} // namespace cllint::frontend
