// Within a function, a pointer variable may come from whatever is assigned to it anywhere. An
// access is sure if its pointer has one such origin, and only the data decides whether it runs.
#include "kernels/reader/Accesses.h"

#include "frontend/matchers/Declarations.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cllint::kernels {
namespace {

/// A bit for each parameter that a pointer may come from, and the last for anything else.
using Origins = uint64_t;
constexpr unsigned MostParameters = 63, MostCalls = 2000, MostNesting = 3;
constexpr Origins Elsewhere = Origins{1} << MostParameters;

bool carriesOrigin(QualType Type) { return Type->isPointerType() || Type->isImageType(); }

/// What a built-in function does through each pointer or image in turn: reads (r), writes (w),
/// both (x), nothing (-), or something unknown (?). The last letter stands for the rest.
StringRef builtinAccesses(StringRef Name) {
  const auto Starts = [&](std::initializer_list<StringRef> Prefixes) {
    return llvm::any_of(Prefixes, [&](StringRef Each) { return Name.starts_with(Each); });
  };
  if (Starts({"vload", "read_image", "atomic_load"}))
    return "r";
  if (Starts({"vstore", "write_image", "atomic_store", "atomic_init", "atomic_flag_clear"}) ||
      llvm::is_contained({"sincos", "fract", "modf", "frexp", "remquo", "lgamma_r"}, Name))
    return "w";
  if (Starts({"atomic_", "atom_"}))
    return "x";
  if (Starts({"async_work_group_"}))
    return "wr";
  return Starts({"get_image_", "prefetch", "printf", "get_fence"}) ? "-" : "?";
}

bool isLoad(const Stmt *S) {
  const auto *Unary = dyn_cast<UnaryOperator>(S);
  return isa<ArraySubscriptExpr>(S) || (Unary && Unary->getOpcode() == UO_Deref);
}

bool hasLoad(const Stmt *S) { return S && (isLoad(S) || llvm::any_of(S->children(), hasLoad)); }

/// True if the code asks which work-item it is, or touches memory through a call.
bool asksForPlace(const Stmt *S, unsigned Depth) {
  if (const auto *Call = dyn_cast_or_null<CallExpr>(S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || !Depth || frontend::plainName(Callee).ends_with("_id") ||
        asksForPlace(Callee->getBody(), Depth - 1) ||
        llvm::any_of(Call->arguments(),
                     [](const Expr *Each) { return carriesOrigin(Each->getType()); }))
      return true;
  }
  return S &&
         llvm::any_of(S->children(), [&](const Stmt *Part) { return asksForPlace(Part, Depth); });
}

class Walker {
public:
  Walker(const FunctionDecl &Kernel, Variants &Builds,
         llvm::function_ref<Position(SourceLocation)> Place, Signature &Into)
      : Kernel(Kernel), Builds(Builds), Place(Place), Parameters(Into.Parameters) {}

  std::vector<const FunctionDecl *> run() {
    Frame Top;
    for (const auto &[Index, Each] : llvm::enumerate(Kernel.parameters())) {
      Top.Uniform.insert(Each);
      if (Index >= MostParameters || !carriesOrigin(Each->getType()))
        continue;
      Top.From[Each] = Origins{1} << Index;
      Parameters[Index].MayRead = Parameters[Index].MayWrite = false;
    }
    enter(Kernel, Top);
    return Entered.takeVector();
  }

private:
  struct Frame {
    llvm::DenseMap<const Decl *, Origins> From;
    /// The variables that are the same for every work-item.
    llvm::DenseSet<const Decl *> Uniform;
  };

  Origins pointer(const Expr *E) const {
    E = E->IgnoreParens();
    if (const auto *Cast = dyn_cast<CastExpr>(E))
      return Cast->getCastKind() == CK_NullToPointer         ? 0
             : Cast->getCastKind() == CK_ArrayToPointerDecay ? place(Cast->getSubExpr())
                                                             : pointer(Cast->getSubExpr());
    if (!carriesOrigin(E->getType()))
      return Elsewhere;
    if (const auto *Named = dyn_cast<DeclRefExpr>(E))
      return Now->From.lookup(Named->getDecl());
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      return Unary->getOpcode() == UO_AddrOf  ? place(Unary->getSubExpr())
             : Unary->getOpcode() == UO_Deref ? Elsewhere
                                              : pointer(Unary->getSubExpr());
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      return pointer(Binary->getRHS()->getType()->isPointerType() ? Binary->getRHS()
                                                                  : Binary->getLHS());
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
      return pointer(Choice->getTrueExpr()) | pointer(Choice->getFalseExpr());
    // A function has nowhere but its arguments to get a pointer to a buffer from.
    Origins Found = 0;
    if (const auto *Call = dyn_cast<CallExpr>(E))
      for (const Expr *Argument : Call->arguments())
        Found |= carriesOrigin(Argument->getType()) ? pointer(Argument) : 0;
    return Found ? Found : Elsewhere;
  }

  Origins place(const Expr *E) const {
    E = E->IgnoreParens();
    const Expr *Base = nullptr;
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      Base = Element->getBase();
    else if (const auto *Member = dyn_cast<MemberExpr>(E))
      Base = Member->getBase();
    else if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(E))
      Base = Lanes->getBase();
    else if (const auto *Unary = dyn_cast<UnaryOperator>(E);
             Unary && Unary->getOpcode() == UO_Deref)
      Base = Unary->getSubExpr();
    return !Base ? Elsewhere : Base->getType()->isPointerType() ? pointer(Base) : place(Base);
  }

  bool isUniform(const Stmt *S) const {
    if (const auto *Named = dyn_cast<DeclRefExpr>(S))
      if (const auto *Variable = dyn_cast<VarDecl>(Named->getDecl()))
        return Now->Uniform.contains(Variable) || Variable->hasGlobalStorage();
    if (isLoad(S) || (isa<CallExpr>(S) && asksForPlace(S, MostNesting)))
      return false;
    return llvm::all_of(S->children(), [&](const Stmt *Part) { return !Part || isUniform(Part); });
  }

  /// True if the host, by an argument or by the build, can decide the condition for all work-items.
  bool isSwitch(const Expr *Condition, bool IsPart = false) {
    Condition = Condition->IgnoreParenImpCasts();
    if (const auto *Logical = dyn_cast<BinaryOperator>(Condition);
        Logical && Logical->isLogicalOp())
      return isSwitch(Logical->getLHS(), true) || isSwitch(Logical->getRHS(), true);
    return isUniform(Condition) &&
           (IsPart || !fixed(Condition) || Builds.varies(Condition->getSourceRange()));
  }

  std::optional<llvm::APSInt> fixed(const Expr *E) const {
    return E->containsErrors() ? std::nullopt : E->getIntegerConstantExpr(Kernel.getASTContext());
  }

  /// True for `for (...; i < 0; ...)`.
  bool isEmptyLoop(const Stmt *S) const {
    const auto *Loop = dyn_cast<ForStmt>(S);
    const auto *Test = dyn_cast_or_null<BinaryOperator>(Loop ? Loop->getCond() : nullptr);
    const std::optional<llvm::APSInt> End =
        Test && Test->getOpcode() == BO_LT ? fixed(Test->getRHS()) : std::nullopt;
    return End && End->isZero();
  }

  bool isSure(Origins From, const Stmt &At) const {
    return Sure && std::has_single_bit(From) && From != Elsewhere &&
           !Builds.isOptional(At.getBeginLoc(), Kernel.getSourceRange());
  }

  void noteTexels(StringRef Name, const CallExpr &Call) {
    if (!(Name.consume_front("read_image") || Name.consume_front("write_image")) ||
        !Call.getNumArgs() || !isSure(pointer(Call.getArg(0)), Call) ||
        Builds.varies(Call.getCallee()->getSourceRange()))
      return;
    Parameter &Image = Parameters[std::countr_zero(pointer(Call.getArg(0)))];
    const api::Texel Kind = Name == "i"    ? api::Texel::Signed
                            : Name == "ui" ? api::Texel::Unsigned
                                           : api::Texel::Float;
    // A kernel that does both tells the format in some way of its own.
    const bool IsFirst = Sampled.insert(&Image).second;
    Image.Texels = IsFirst || Image.Texels == Kind ? Kind : api::Texel::Unknown;
    if (IsFirst)
      Image.TexelsAt = Place(Call.getBeginLoc());
  }

  void note(Origins From, char How, const Stmt &At) {
    const bool IsSure = How != '?' && isSure(From, At);
    for (From &= ~Elsewhere; From && How != '-'; From &= From - 1) {
      Parameter &P = Parameters[std::countr_zero(From)];
      if (How != 'w' && IsSure && !P.Read) {
        P.Read = Place(At.getBeginLoc());
        P.ReadsFirst = !P.MayWrite && !Guarded;
        ReadInLoop |= Loops ? From & -From : 0;
      }
      if (How != 'r' && IsSure && !P.Written)
        P.Written = Place(At.getBeginLoc());
      // What one iteration stores, the next may read.
      if (How != 'r' && How != 'x' && (ReadInLoop & From & -From))
        P.ReadsFirst = false;
      P.MayRead |= How != 'w';
      P.MayWrite |= How != 'r';
    }
  }

  /// Learns where the function's pointers come from; true if that has grown.
  bool learn(const Stmt *S) {
    bool Grew = false;
    const auto Flow = [&](const Decl *To, Origins From) {
      Origins &Known = Now->From[To];
      Grew |= (From & ~Known) != 0;
      Known |= From;
    };
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D); Variable && Variable->hasInit()) {
          if (carriesOrigin(Variable->getType()))
            Flow(Variable, pointer(Variable->getInit()));
          if (isUniform(Variable->getInit()) && !Changed.contains(Variable))
            Now->Uniform.insert(Variable);
        }
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    const Expr *Target =
        Binary && Binary->isAssignmentOp() ? Binary->getLHS()
        : Unary && (Unary->isIncrementDecrementOp() || Unary->getOpcode() == UO_AddrOf)
            ? Unary->getSubExpr()
            : nullptr;
    if (const auto *Named =
            dyn_cast_or_null<DeclRefExpr>(Target ? Target->IgnoreParens() : nullptr)) {
      // A variable with no initializer is as uniform as its one assignment.
      const auto *Variable = dyn_cast<VarDecl>(Named->getDecl());
      const bool Defines = Binary && Binary->getOpcode() == BO_Assign && Variable &&
                           !Variable->hasInit() && !isa<ParmVarDecl>(Variable) &&
                           FirstStores.try_emplace(Variable, S).first->second == S;
      if (!Defines)
        Changed.insert(Named->getDecl());
      if (Changed.contains(Named->getDecl()))
        Grew |= Now->Uniform.erase(Named->getDecl());
      else if (isUniform(Binary->getRHS()))
        Now->Uniform.insert(Variable);
      if (carriesOrigin(Named->getType()))
        Flow(Named->getDecl(),
             Unary && Unary->getOpcode() == UO_AddrOf ? Elsewhere : pointer(cast<Expr>(S)));
    }
    for (const Stmt *Part : S->children())
      Grew |= Part && learn(Part);
    return Grew;
  }

  void enter(const FunctionDecl &F, Frame &Inner) {
    const llvm::SaveAndRestore InFunction(Now, &Inner);
    const llvm::SaveAndRestore WasSure(Sure);
    const bool IsNew = Entered.insert(&F);
    // Of a helper that is given no buffer, only the functions that it calls are of interest.
    const bool HasBuffer = llvm::any_of(llvm::make_second_range(Inner.From),
                                        [](Origins Each) { return Each & ~Elsewhere; });
    if (!HasBuffer && !IsNew)
      return;
    while (HasBuffer && learn(F.getBody()))
      ;
    visit(F.getBody());
    // Another build may do anything with a pointer that its type allows.
    if (IsNew)
      Varying[&F] = Builds.varies(F.getBody()->getSourceRange());
    if (Varying[&F])
      for (const ParmVarDecl *Each : F.parameters()) {
        const QualType Type = Each->getType();
        const bool Constant = Type->isPointerType() &&
                              (Type->getPointeeType().isConstQualified() ||
                               Type->getPointeeType().getAddressSpace() == LangAS::opencl_constant);
        Sure = false;
        note(Inner.From.lookup(Each), Constant ? 'r' : '?', *F.getBody());
      }
  }

  void call(const CallExpr &Call) {
    const FunctionDecl *Callee = Call.getDirectCallee(), *Body = nullptr;
    if (Callee && Callee->hasBody(Body) && ++Calls <= MostCalls && Active.insert(Body).second) {
      Frame Inner;
      for (const auto &[Parameter, Argument] : llvm::zip(Body->parameters(), Call.arguments())) {
        Inner.From[Parameter] = pointer(Argument);
        if (isUniform(Argument))
          Inner.Uniform.insert(Parameter);
      }
      const llvm::SaveAndRestore Optional(
          Sure, Sure && !Builds.isOptional(Call.getExprLoc(), Kernel.getSourceRange()));
      enter(*Body, Inner);
      Active.erase(Body);
      return;
    }
    if (!Body)
      noteTexels(frontend::plainName(Callee), Call);
    StringRef Accesses = Body ? "?" : builtinAccesses(frontend::plainName(Callee));
    for (const Expr *Argument : Call.arguments())
      if (carriesOrigin(Argument->getType())) {
        if (Callee && Callee->isDefined(Body) && Body->hasSkippedBody() &&
            (pointer(Argument) & ~Elsewhere))
          Entered.insert(Body);
        note(pointer(Argument), Accesses.front(), Call);
        Accesses = Accesses.drop_front(Accesses.size() > 1);
      }
  }

  static bool leaves(const Stmt *S) {
    return S && (isa<ReturnStmt, ContinueStmt, BreakStmt, GotoStmt>(S) ||
                 llvm::any_of(S->children(), leaves));
  }

  void branch(const Expr *Condition, const Stmt *Then, const Stmt *Else) {
    visit(Condition);
    const bool Switched = Condition && isSwitch(Condition);
    const std::optional<llvm::APSInt> Fixed =
        Condition && !Switched ? fixed(Condition) : std::nullopt;
    // A read under a condition on other data may touch only the elements that were written.
    const llvm::SaveAndRestore ByData(Guarded, Guarded || hasLoad(Condition));
    const bool Before = Sure;
    Sure &= !Switched;
    if (!Fixed || !Fixed->isZero())
      visit(Then);
    if (!Fixed || Fixed->isZero())
      visit(Else);
    if (Switched)
      Sure = Before && !leaves(Then) && !leaves(Else);
    else if (Fixed)
      Sure &= !leaves(Fixed->isZero() ? Else : Then);
  }

  void visit(const Stmt *S) {
    if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
      return;
    if (const auto *If = dyn_cast<IfStmt>(S))
      return branch(If->getCond(), If->getThen(), If->getElse());
    if (const auto *Choice = dyn_cast<ConditionalOperator>(S))
      return branch(Choice->getCond(), Choice->getTrueExpr(), Choice->getFalseExpr());
    if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
      visit(Switch->getCond());
      const llvm::SaveAndRestore InCase(Sure, Sure && !isSwitch(Switch->getCond(), true));
      return visit(Switch->getBody());
    }
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    if (Binary && Binary->isLogicalOp())
      return branch(Binary->getLHS(), Binary->getOpcode() == BO_LAnd ? Binary->getRHS() : nullptr,
                    Binary->getOpcode() == BO_LOr ? Binary->getRHS() : nullptr);
    const bool Repeats = isa<ForStmt, WhileStmt, DoStmt>(S);
    Loops += Repeats;
    const bool Before = std::exchange(Sure, Sure && !isEmptyLoop(S));
    for (const Stmt *Part : S->children())
      visit(Part);
    Sure |= Before && isEmptyLoop(S);
    if (Repeats && !--Loops)
      ReadInLoop = 0;
    if (const auto *E = dyn_cast<Expr>(S))
      finish(*E);
  }

  /// What an expression does once its operands have run.
  void finish(const Expr &E) {
    const auto *Cast = dyn_cast<CastExpr>(&E);
    const auto *Unary = dyn_cast<UnaryOperator>(&E);
    if (const auto *Call = dyn_cast<CallExpr>(&E)) {
      call(*Call);
    } else if (Cast && Cast->getCastKind() == CK_LValueToRValue) {
      note(place(Cast->getSubExpr()), 'r', E);
    } else if (Cast && Cast->getCastKind() == CK_PointerToIntegral) {
      note(pointer(Cast->getSubExpr()), '?', E);
    } else if (Unary && Unary->isIncrementDecrementOp()) {
      note(place(Unary->getSubExpr()), 'x', E);
    } else if (Unary && Unary->getOpcode() == UO_AddrOf) {
      note(pointer(Unary->getSubExpr()), '?', E);
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&E);
               Binary && Binary->isAssignmentOp()) {
      note(place(Binary->getLHS()), Binary->isCompoundAssignmentOp() ? 'x' : 'w', E);
      if (!isa<DeclRefExpr>(Binary->getLHS()->IgnoreParens()) && carriesOrigin(E.getType()))
        note(pointer(Binary->getRHS()), '?', E);
    } else if (const auto *List = dyn_cast<InitListExpr>(&E)) {
      for (const Expr *Each : List->inits())
        if (Each && carriesOrigin(Each->getType()))
          note(pointer(Each), '?', E);
    } else if (isa<BlockExpr, AtomicExpr>(E)) {
      note(allParameters(), '?', E);
    }
  }

  Origins allParameters() const {
    return (Origins{1} << std::min<size_t>(Parameters.size(), MostParameters)) - 1;
  }

  const FunctionDecl &Kernel;
  Variants &Builds;
  const llvm::function_ref<Position(SourceLocation)> Place;
  std::vector<Parameter> &Parameters;
  Frame *Now = nullptr;
  llvm::SetVector<const FunctionDecl *, std::vector<const FunctionDecl *>> Entered;
  llvm::DenseMap<const FunctionDecl *, bool> Varying;
  llvm::DenseSet<const Decl *> Active, Changed;
  llvm::DenseMap<const Decl *, const Stmt *> FirstStores;
  llvm::DenseSet<const Parameter *> Sampled;
  bool Sure = true, Guarded = false;
  unsigned Loops = 0, Calls = 0;
  /// The parameters that were first read in the loop nest that is running.
  Origins ReadInLoop = 0;
};

} // namespace

bool mayMatter(const FunctionDecl &Helper, Bodies Needed) {
  if (Needed == Bodies::All)
    return true;
  bool HasPointer = false;
  for (const ParmVarDecl *Each : Helper.parameters()) {
    const QualType Type = Each->getType();
    const LangAS Space =
        Type->isPointerType() ? Type->getPointeeType().getAddressSpace() : LangAS::opencl_global;
    if (carriesOrigin(Type) && Space != LangAS::opencl_private &&
        (Space != LangAS::opencl_generic || Needed == Bodies::OfGenericPointers))
      return true;
    HasPointer |= carriesOrigin(Type);
  }
  // A function of plain numbers may tell one work-item from another.
  return !HasPointer && !Helper.getReturnType()->isVoidType();
}

std::vector<const FunctionDecl *> findAccesses(const FunctionDecl &Kernel, Variants &Builds,
                                               llvm::function_ref<Position(SourceLocation)> Place,
                                               Signature &Into) {
  return Walker(Kernel, Builds, Place, Into).run();
}

} // namespace cllint::kernels
