#include "frontend/recovery/Damage.h"

#include "assumptions/Macros.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Searches.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// Where the tree of a function has names and jumps, and the variables that it declares.
struct Inventory {
  explicit Inventory(const FunctionDecl &F) {
    llvm::for_each(F.parameters(), [&](ParmVarDecl *Each) { declare(Each); });
    llvm::SmallVector<const Stmt *, 64> Waiting{F.getBody()};
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
      for (const CXXCtorInitializer *Each : Constructor->inits()) {
        Kept.insert(Each->getMemberLocation());
        Waiting.push_back(Each->getInit());
      }
    while (!Waiting.empty())
      if (const Stmt *S = Waiting.pop_back_val()) {
        visit(*S);
        llvm::append_range(Waiting, S->children());
      }
  }

  void declare(Decl *D) {
    if (auto *Variable = dyn_cast_or_null<VarDecl>(D)) {
      Kept.insert(Variable->getLocation());
      Variables[Variable->getIdentifier()].push_back(Variable);
    }
  }

  void visit(const Stmt &S) {
    if (const auto *E = dyn_cast<Expr>(&S))
      Kept.insert(E->getExprLoc());
    if (isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt, CXXThrowExpr>(S))
      Kept.insert(S.getBeginLoc());
    else if (isa<DeclRefExpr, OverloadExpr, CXXDependentScopeMemberExpr>(S))
      Kept.insert(S.getEndLoc());
    else if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      llvm::for_each(Declarations->decls(), [&](Decl *Each) { declare(Each); });
    else if (const auto *Handler = dyn_cast<CXXCatchStmt>(&S))
      declare(Handler->getExceptionDecl());
  }

  llvm::DenseSet<SourceLocation> Kept;
  llvm::MapVector<const IdentifierInfo *, llvm::SmallVector<VarDecl *, 1>> Variables;
};

class Marker {
public:
  Marker(FunctionDecl &F, const TokenLog &Tokens)
      : F(F), Context(F.getASTContext()), Method(dyn_cast<CXXMethodDecl>(&F)), Tokens(Tokens),
        Tree(F) {
    if (Method && !Method->isImplicitObjectMemberFunction())
      Method = nullptr;
  }

  void run() {
    const std::optional<size_t> First = Tokens.indexOf(F.getLocation()),
                                Last = Tokens.indexOf(F.getBody()->getEndLoc());
    for (size_t At = First.value_or(Tokens.size()) + 1; At < Last.value_or(0); ++At)
      if (!Tree.Kept.contains(Tokens[At].Where))
        addNamesAt(At);
    Stmt *Body = F.getBody();
    mark(Body, Dropped);
    F.setBody(Body);
  }

private:
  /// A token's index, and an expression for what it names.
  using Mention = std::pair<size_t, Expr *>;

  Expr *refer(ValueDecl &Named, SourceLocation At) const {
    return new (Context)
        DeclRefExpr(Context, &Named, false, Named.getType().getNonReferenceType(), VK_LValue, At);
  }

  Expr *self(SourceLocation At) const {
    return CXXThisExpr::Create(Context, At, Method->getThisType(), true);
  }

  void addNamesAt(size_t At) {
    const TokenLog::Entry Word = Tokens[At];
    if (Word.is(tok::kw_return, tok::kw_goto, tok::kw_break, tok::kw_continue, tok::kw_throw)) {
      for (const auto &Alike : llvm::make_second_range(Tree.Variables))
        for (VarDecl *Each : Alike)
          if (Tokens.indexOf(Each->getLocation()).value_or(0) < At)
            Dropped.emplace_back(At, refer(*Each, Word.Where));
      if (Method)
        Dropped.emplace_back(At, self(Word.Where));
    } else if (Method && Word.is(tok::kw_this) && !Tokens[At + 1].is(tok::arrow)) {
      Dropped.emplace_back(At, self(Word.Where));
    } else if (Word.Name &&
               (!Tokens[At - 1].is(tok::period, tok::arrow) || Tokens[At - 2].is(tok::kw_this))) {
      for (VarDecl *Each : Tree.Variables.lookup(Word.Name))
        Dropped.emplace_back(At, refer(*Each, Word.Where));
      if (Expr *Outer = Tree.Variables.contains(Word.Name) ? nullptr : outerName(Word))
        Dropped.emplace_back(At, Outer);
    }
  }

  static NamedDecl *memberOf(const DeclContext &Scope, IdentifierInfo *Name) {
    if (const DeclContext::lookup_result Found = Scope.lookup(Name); !Found.empty())
      return Found.front();
    const auto *Class = dyn_cast<CXXRecordDecl>(&Scope);
    if (Class && Class->hasDefinition())
      for (const CXXBaseSpecifier &Base : Class->bases())
        if (const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl())
          if (NamedDecl *Found = memberOf(*Part, Name))
            return Found;
    return nullptr;
  }

  /// A member, a global or a function.
  Expr *outerName(const TokenLog::Entry &Word) const {
    for (const DeclContext *Scope = F.getParent(); Scope; Scope = Scope->getParent()) {
      NamedDecl *Found =
          Scope->isFileContext() || Scope->isRecord() ? memberOf(*Scope, Word.Name) : nullptr;
      if (auto *Field = dyn_cast_or_null<FieldDecl>(Found);
          Field && Method && Field->getParent() == Method->getParent())
        return MemberExpr::CreateImplicit(Context, self(Word.Where), true, Field,
                                          Field->getType().getNonReferenceType(), VK_LValue,
                                          OK_Ordinary);
      if (Found && Found->isCXXInstanceMember())
        return Method ? self(Word.Where) : nullptr;
      if (Found)
        return isa<VarDecl, FunctionDecl>(Found) && !inSystemHeader(*Found)
                   ? refer(*cast<ValueDecl>(Found), Word.Where)
                   : nullptr;
    }
    return Method && Method->getParent()->isLambda() ? self(Word.Where) : nullptr;
  }

  /// Takes those off the front that come before the place, or are at it.
  ArrayRef<Mention> takeUpTo(SourceLocation Place, ArrayRef<Mention> &From) const {
    const size_t Limit = Tokens.indexOf(Place).value_or(0);
    const ArrayRef<Mention> Taken =
        From.take_while([&](const Mention &Each) { return Each.first <= Limit; });
    From = From.drop_front(Taken.size());
    return Taken;
  }

  void addCall(ArrayRef<Mention> Named, std::vector<Stmt *> &Into) const {
    if (Named.empty())
      return;
    const SourceLocation At = Tokens[Named.front().first].Where;
    Into.push_back(RecoveryExpr::Create(Context, Context.DependentTy, At, {},
                                        llvm::to_vector(llvm::make_second_range(Named))));
  }

  /// Gives those that lie in no block within the statement.
  std::vector<Mention> mark(Stmt *&S, ArrayRef<Mention> Inside) {
    std::vector<Mention> Left;
    if (Inside.empty())
      return Left;
    const auto *Block = dyn_cast<CompoundStmt>(S);
    std::vector<Stmt *> Code;
    for (Stmt *&Child : S->children()) {
      if (!Child || isa<Expr, DeclStmt>(S))
        continue;
      const ArrayRef<Mention> Before = takeUpTo(Child->getBeginLoc(), Inside);
      std::vector<Mention> Own = mark(Child, takeUpTo(Child->getEndLoc(), Inside));
      if (!Block) {
        llvm::append_range(Left, Before);
        llvm::append_range(Left, Own);
        continue;
      }
      // A declaration that has lost its initializer ends at its name.
      if (auto *Declarations = dyn_cast<DeclStmt>(Child); Declarations && !Own.empty())
        for (Decl *Each : Declarations->decls())
          if (auto *Variable = dyn_cast<VarDecl>(Each); Variable && !Variable->hasInit())
            Own.emplace_back(Own.front().first, refer(*Variable, Variable->getLocation()));
      addCall(Before, Code);
      addCall(Own, Code);
      Code.push_back(Child);
      addCall(Own, Code);
    }
    if (!Block) {
      llvm::append_range(Left, Inside);
      return Left;
    }
    addCall(Inside, Code);
    S = CompoundStmt::Create(Context, Code, {}, Block->getLBracLoc(), Block->getRBracLoc());
    return Left;
  }

  FunctionDecl &F;
  ASTContext &Context;
  /// Null unless it has a `this`.
  const CXXMethodDecl *Method;
  const TokenLog &Tokens;
  const Inventory Tree;
  /// In order.
  std::vector<Mention> Dropped;
};

} // namespace

void markDroppedCode(FunctionDecl &Definition, const TokenLog &Tokens) {
  Marker(Definition, Tokens).run();
}

bool isLostMacro(const Expr &Call, ASTContext &Context) {
  const auto *Whole = dyn_cast<CallExpr>(&Call);
  return Whole && assumptions::isMacroName(plainName(Whole->getDirectCallee())) &&
         passesNumbersToUndeclared(Call, Context);
}

bool mayBeCall(const RecoveryExpr &Broken, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  return Broken.getEndLoc().isInvalid() ||
         *Sources.getCharacterData(Sources.getSpellingLoc(Broken.getEndLoc())) == ')';
}

bool hasSoundParts(const FunctionDecl &F) {
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(&F);
  if (!Destructor)
    return true;
  const auto IsComplete = [](QualType Type) {
    const CXXRecordDecl *Part = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return !Part || Part->hasDefinition();
  };
  const CXXRecordDecl *Class = Destructor->getParent();
  const auto IsKnown = [&](const CXXBaseSpecifier &Base) { return IsComplete(Base.getType()); };
  return Class->hasDefinition() && llvm::all_of(Class->bases(), IsKnown) &&
         llvm::all_of(Class->vbases(), IsKnown) &&
         llvm::all_of(Class->fields(),
                      [&](const FieldDecl *Each) { return IsComplete(Each->getType()); });
}

} // namespace cllint::frontend
