// The statements of a kernel are run once, in order, with a formula for each variable and one for
// the work-items that get there. A loop's body stands for all its iterations.
#include "kernels/reader/Indexes.h"

#include "kernels/reader/Operands.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cllint::kernels {
namespace {

constexpr unsigned MostInlined = 64, DeepestInlined = 4;

void forEachPart(const Stmt *S, llvm::function_ref<void(const Stmt &)> Each) {
  if (!S)
    return;
  Each(*S);
  for (const Stmt *Part : S->children())
    forEachPart(Part, Each);
}

template <typename... Kinds> bool contains(const Stmt *S) {
  return S && (isa<Kinds...>(S) || llvm::any_of(S->children(), contains<Kinds...>));
}

/// The variable that the statement itself assigns, increments or decrements.
const VarDecl *changedBy(const Stmt &S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S); Binary && Binary->isAssignmentOp())
    return variableIn(Binary->getLHS());
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return Unary && Unary->isIncrementDecrementOp() ? variableIn(Unary->getSubExpr()) : nullptr;
}

class Indexer final : Operands {
public:
  Indexer(const FunctionDecl &Kernel, Variants &Builds,
          llvm::function_ref<Position(SourceLocation)> Place, Signature &Into)
      : Operands(Kernel.getASTContext(), Into, Place), Kernel(Kernel), Builds(Builds), Into(Into) {}

  void run() {
    SmallVector<Operand, 16> Arguments;
    for (const auto &[Index, Declared, Each] :
         llvm::enumerate(Kernel.parameters(), Into.Parameters)) {
      Each.IsAllIndexed = (Each.Is == Parameter::Buffer || Each.Is == Parameter::Local) &&
                          !Builds.varies(Declared->getSourceRange());
      Arguments.push_back(Each.IsAllIndexed ? Operand{Build.constant(0), &Each}
                          : Each.Holds == Parameter::Integer
                              ? Operand{Build.leaf(Formula::Argument, Index)}
                              : Operand());
    }
    enter(Kernel, Arguments);
    if (llvm::all_of(Into.Parameters, [](const Parameter &Each) { return Each.Indexed.empty(); }))
      Into.Formulas.clear();
  }

private:
  struct Activation {
    const FunctionDecl &F;
    /// The first word of its body that another build may give another meaning.
    SourceLocation FirstLoose = {};
    /// Such a word has been met, and nothing after it is known.
    bool HasStopped = false;
    SmallVector<std::pair<FormulaId, Operand>, 2> Results = {};
  };

  /// What holds for every call of a function.
  struct Survey {
    bool CanBeFollowed = false;
    SourceLocation FirstLoose;
  };

  Survey survey(const FunctionDecl &F) {
    const auto [Entry, IsNew] = Surveys.try_emplace(&F);
    Survey &Found = Entry->second;
    if (!IsNew || contains<GotoStmt, StmtExpr, BlockExpr, AsmStmt>(F.getBody()) ||
        (&F != &Kernel && (Builds.isOptional(F.getLocation(), Kernel.getSourceRange()) ||
                           Builds.varies({F.getBeginLoc(), F.getBody()->getBeginLoc()}))))
      return Found;
    Found.CanBeFollowed = true;
    Builds.forEachWord(F.getBody()->getSourceRange(), [&](StringRef Word, SourceLocation At) {
      if (Found.FirstLoose.isInvalid() && Builds.isLoose(Word))
        Found.FirstLoose = At;
    });
    forEachPart(F.getBody(), [&](const Stmt &S) {
      if (const auto *Unary = dyn_cast<UnaryOperator>(&S); Unary && Unary->getOpcode() == UO_AddrOf)
        Aliased.insert(variableIn(Unary->getSubExpr()));
    });
    return Found;
  }

  Operand enter(const FunctionDecl &F, ArrayRef<Operand> Arguments) override {
    const bool IsOfUse = F.getReturnType()->isIntegerType() ||
                         llvm::any_of(Arguments, [](const Operand &Each) { return Each.Into; });
    Inlined += IsOfUse;
    if (!IsOfUse || !F.getBody() || Inlined > MostInlined || Depth == DeepestInlined ||
        !survey(F).CanBeFollowed) {
      llvm::for_each(Arguments, drop);
      return {};
    }
    Activation Inner{F, survey(F).FirstLoose};
    const llvm::SaveAndRestore InFunction(Running, &Inner);
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    const llvm::SaveAndRestore Own(Known, Variables());
    const llvm::SaveAndRestore Returns(Reach);
    const llvm::SaveAndRestore Stay(Jumps);
    for (const auto &[Declared, Given] : llvm::zip(F.parameters(), Arguments))
      assign(Declared, Given);
    visit(F.getBody());
    if (!isFirm(F.getBody()))
      llvm::for_each(Arguments, drop);
    return {resultOf(Inner)};
  }

  FormulaId resultOf(const Activation &Ended) {
    std::optional<FormulaId> Result;
    for (const auto &[When, Each] : llvm::reverse(Ended.Results))
      Result = Result ? Build.select(When, drop(Each), *Result) : drop(Each);
    return Ended.HasStopped ? NoFormula : Result.value_or(NoFormula);
  }

  /// True if the function is the same in every build, up to the end of the statement.
  bool isFirm(const Stmt *S) {
    const SourceManager &Sources = Context.getSourceManager();
    const SourceLocation End = Sources.getExpansionRange(S->getEndLoc()).getEnd();
    Running->HasStopped = Running->HasStopped || Builds.cutting({Running->F.getBeginLoc(), End}) ||
                          (Running->FirstLoose.isValid() &&
                           !Sources.isBeforeInTranslationUnit(End, Running->FirstLoose));
    return !Running->HasStopped;
  }

  FormulaId test(const Expr *Condition) {
    return Condition && isFirm(Condition) ? number(Condition) : NoFormula;
  }

  void forgetChanged(const Stmt *S) {
    forEachPart(S, [&](const Stmt &Part) {
      if (const VarDecl *Variable = changedBy(Part)) {
        drop(Known.lookup(Variable));
        Known.erase(Variable);
      }
    });
  }

  /// The counter of `for (...; i < n; i += step)`, if nothing else changes it or ends the loop.
  static const VarDecl *counterOf(const ForStmt &Loop) {
    const auto *Test = dyn_cast_or_null<BinaryOperator>(Loop.getCond());
    const auto *Step = dyn_cast_or_null<BinaryOperator>(Loop.getInc());
    const VarDecl *Counter = Loop.getInc() ? changedBy(*Loop.getInc()) : nullptr;
    if (!Counter || !Test || !Test->isRelationalOp() || variableIn(Test->getLHS()) != Counter ||
        (Step && Step->getOpcode() != BO_AddAssign && Step->getOpcode() != BO_SubAssign) ||
        !Counter->getType()->isIntegerType() || contains<BreakStmt, ReturnStmt>(Loop.getBody()))
      return nullptr;
    bool IsTangled = false;
    forEachPart(Loop.getBody(), [&](const Stmt &S) { IsTangled |= changedBy(S) == Counter; });
    for (const Expr *Fixed : {Test->getRHS(), Step ? Step->getRHS() : nullptr})
      forEachPart(Fixed, [&](const Stmt &S) {
        IsTangled |= changedBy(S) || (isa<DeclRefExpr>(S) && variableIn(cast<Expr>(&S)) == Counter);
      });
    return IsTangled ? nullptr : Counter;
  }

  /// The test holds in an iteration, and in all before it, if it holds in that and in the first.
  void count(const ForStmt &Loop, const VarDecl *Counter) {
    forgetChanged(Loop.getBody());
    const Operand Start = Known.lookup(Counter);
    Reach = Build.both(Reach, test(Loop.getCond()));
    assign(Counter, {Build.constant(0)});
    test(Loop.getInc());
    const FormulaId Steps = Build.make(Formula::Multiply, Known.lookup(Counter).Number,
                                       Build.leaf(Formula::Iteration, Loops++));
    assign(Counter, {Build.make(Formula::Add, Start.Number, Steps)});
    Reach = Build.both(Reach, test(Loop.getCond()));
    visit(Loop.getBody());
  }

  /// Runs a loop or a switch.
  void repeat(const Stmt &S) {
    const auto *For = dyn_cast<ForStmt>(&S);
    if (For)
      visit(For->getInit());
    const FormulaId Before = Reach;
    const unsigned JumpsBefore = Jumps;
    const llvm::SaveAndRestore Enclosing(Repeated, &S);
    if (const VarDecl *Counter = For ? counterOf(*For) : nullptr) {
      count(*For, Counter);
    } else {
      for (const Stmt *Part : S.children()) {
        if (For && Part == For->getInit())
          continue;
        startAfresh();
        visit(Part);
      }
    }
    forgetChanged(&S);
    const bool MayReturn =
        contains<ReturnStmt>(&S) || (isa<SwitchStmt>(S) && contains<ContinueStmt>(&S));
    Reach = MayReturn ? NoFormula : Before;
    Jumps = JumpsBefore + MayReturn;
  }

  /// Any part of the running loop or switch may have come before.
  void startAfresh() {
    forgetChanged(Repeated);
    Reach = NoFormula;
  }

  void visit(const Stmt *S) {
    if (!S || Running->HasStopped)
      return;
    if (const auto *If = dyn_cast<IfStmt>(S)) {
      branch(test(If->getCond()), [&] { visit(If->getThen()); }, [&] { visit(If->getElse()); });
    } else if (isa<ForStmt, WhileStmt, DoStmt, SwitchStmt>(S)) {
      repeat(*S);
    } else if (const auto *Case = dyn_cast<SwitchCase>(S)) {
      startAfresh();
      visit(Case->getSubStmt());
    } else if (isa<CompoundStmt, AttributedStmt, LabelStmt>(S)) {
      for (const Stmt *Part : S->children())
        visit(Part);
    } else if (isFirm(S)) {
      execute(*S);
    }
  }

  void execute(const Stmt &S) {
    if (const auto *E = dyn_cast<Expr>(&S)) {
      evaluate(E);
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D); Variable && Variable->hasInit())
          assign(Variable, evaluate(Variable->getInit()));
    } else if (isa<ReturnStmt, BreakStmt, ContinueStmt>(S)) {
      if (const auto *Return = dyn_cast<ReturnStmt>(&S); Return && Return->getRetValue())
        Running->Results.emplace_back(Reach, evaluate(Return->getRetValue()));
      Reach = Build.constant(0);
      ++Jumps;
    }
  }

  const FunctionDecl &Kernel;
  Variants &Builds;
  Signature &Into;
  llvm::DenseMap<const FunctionDecl *, Survey> Surveys;
  Activation *Running = nullptr;
  const Stmt *Repeated = nullptr;
  unsigned Inlined = 0, Depth = 0;
  int64_t Loops = 0;
};

} // namespace

void findIndexes(const FunctionDecl &Kernel, Variants &Builds,
                 llvm::function_ref<Position(SourceLocation)> Place, Signature &Into) {
  Indexer(Kernel, Builds, Place, Into).run();
}

} // namespace cllint::kernels
