#include "frontend/Census.h"

#include "api/Spellings.h"
#include "frontend/Recognize.h"
#include "frontend/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using enum ir::WrittenCall::Reading;

/// True if the code takes the function's address, or has its name as a string, as for `dlsym`.
bool mentions(const Stmt *Code, StringRef Function) {
  bool Found = false;
  forEachStatement(Code, [&](const Stmt &S) {
    const auto *Named = dyn_cast<DeclRefExpr>(&S);
    const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
    const Expr *Value = Variable ? Variable->getAnyInitializer() : nullptr;
    const auto *Text = dyn_cast<StringLiteral>(Value ? Value->IgnoreParenCasts() : &S);
    Found |= Text ? Text->getBytes() == Function : Named && plainName(Named->getDecl()) == Function;
  });
  return Found;
}

class Census {
public:
  Census(const ValueDecl &Of, ModuleBuilder &Module)
      : Of(Of), Module(Module), Context(Module.Context),
        IsShim(isa<FunctionDecl>(Of) && apiFunction(&Of)) {}

  bool run() {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Of))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        visitValue(Each->getAnyMember(), Each->getInit());
    if (const auto *Variable = dyn_cast<VarDecl>(&Of))
      visitValue(Variable, Variable->getInit());
    else if (const auto *Field = dyn_cast<FieldDecl>(&Of))
      visitValue(Field, Field->getInClassInitializer());
    else
      visitValue(nullptr, Of.getBody());
    return UsesOpenCL;
  }

private:
  void visitValue(const ValueDecl *Target, const Stmt *Value) {
    noteStore(Target, Value);
    forEachStatement(Value, [&](const Stmt &S) { visit(S); });
  }

  void visit(const Stmt &S) {
    if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S)) {
      forEachStatement(&S, [&](const Stmt &Part) { Unevaluated.insert(&Part); });
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
      UsesOpenCL = UsesOpenCL || inBindings(*Construct->getConstructor());
    } else if (const std::optional<NamedCall> Call = namedCall(S)) {
      noteCall(cast<Expr>(S), *Call);
      // A loader may take the pointer's address: `load(library, "clFinish", &pFinish)`.
      for (const Expr *Argument : Call->Arguments) {
        const auto *Address = dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
        if (Address || Argument->isGLValue())
          noteStore(declarationOf(Address ? Address->getSubExpr() : Argument), &S);
      }
    } else if (const auto *Store = dyn_cast<BinaryOperator>(&S); Store && Store->isAssignmentOp()) {
      noteStore(declarationOf(Store->getLHS()), Store->getRHS());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D))
          noteStore(Variable, Variable->getInit());
    } else if (const auto *List = dyn_cast<InitListExpr>(&S)) {
      if (const RecordDecl *Record = List->getType()->getAsRecordDecl())
        for (const auto &[Field, Value] : llvm::zip(Record->fields(), List->children()))
          noteStore(Field, Value);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S); Lambda && Lambda->isGenericLambda()) {
      for (const FunctionDecl *Each : Lambda->getDependentCallOperator()->specializations())
        takeCensus(*Each, Module);
    }
  }

  void noteStore(const ValueDecl *Target, const Stmt *Value) {
    if (const api::Function *Api =
            isa_and_nonnull<VarDecl, FieldDecl>(Target) ? apiFunction(Target) : nullptr;
        Api && plainName(Target) != Api->Name && mentions(Value, Api->Name))
      Module.noteBound(*Target);
  }

  ir::WrittenCall::Reading readMethod(const Expr &E, const NamedCall &Call) const {
    const Expr *Callee = cast<Expr>(*E.child_begin())->IgnoreParenCasts();
    const auto *Overloads = dyn_cast<OverloadExpr>(Callee);
    const NamedDecl *Named =
        Overloads && Overloads->getNumDecls() ? *Overloads->decls_begin() : Call.Callee;
    if (!Named)
      return !Overloads && hasBindings(Context) ? OpenCL : Other;
    const FunctionDecl *F = Named->getUnderlyingDecl()->getAsFunction();
    return F && inBindings(*F) && !followsBinding(*F) ? OpenCL : Other;
  }

  ir::WrittenCall::Reading read(const Expr &E, const NamedCall &Call) const {
    // The body of a shim is the API's own.
    if (IsShim || Unevaluated.contains(&E))
      return Other;
    if (Module.wrapper(Call.Callee))
      return OpenCL;
    if (const api::Function *Api = apiFunction(Call))
      return originOf(Call, *Api) == ir::Origin::Direct ? OpenCL : Other;
    if (api::isExtension(Call.Name))
      return Extension;
    if (api::isBindingsMethod(Call.Name))
      return readMethod(E, Call);
    const api::Function *Named = api::functionNamedIn(Call.Name);
    const auto *Callee = dyn_cast_or_null<ValueDecl>(Call.Callee);
    const auto *F = dyn_cast_or_null<FunctionDecl>(Callee);
    if (!Named || (F && (F->hasBody() || isa<CXXMethodDecl>(F))))
      return Other;
    const auto *Overloads =
        dyn_cast<OverloadExpr>(cast<Expr>(*E.child_begin())->IgnoreParenCasts());
    if (Overloads ? !Overloads->getNumDecls() : F && F->isImplicit())
      return Undeclared;
    if (E.isInstantiationDependent() || E.containsErrors())
      return Call.Name == Named->Name || !F ? OpenCL : Other;
    // With other parameters than the API's, it is a wrapper of the project's own.
    return Call.Name == Named->Name && Call.Arguments.size() == Named->Parameters.size()
               ? Mismatched
               : Other;
  }

  /// The name may be written in a macro's body or argument, or be a macro for another name.
  SourceLocation typedAt(SourceLocation Name) const {
    const SourceManager &Sources = Context.getSourceManager();
    while (Name.isMacroID() && !Sources.isMacroArgExpansion(Name) &&
           api::looksLikeCall(Lexer::getImmediateMacroName(Name, Sources, Context.getLangOpts())))
      Name = Sources.getImmediateMacroCallerLoc(Name);
    return Sources.getSpellingLoc(Name);
  }

  void noteCall(const Expr &E, const NamedCall &Call) {
    const bool IsAlike =
        api::looksLikeCall(Call.Name) || apiFunction(Call) || Module.wrapper(Call.Callee);
    UsesOpenCL = UsesOpenCL || IsAlike || (Call.Callee && inBindings(*Call.Callee));
    if (!IsAlike && !api::looksLikeCall(calleeMacro(Call, Context)))
      return;
    ir::WrittenCall::Reading Is = read(E, Call);
    if (Is == OpenCL && !E.containsErrors() && (Of.isTemplated() || E.isInstantiationDependent()))
      Is = llvm::any_of(Call.Arguments, std::mem_fn(&Expr::isTypeDependent)) ? Dependent
                                                                             : InTemplate;
    else if (Is == OpenCL && !isa<FunctionDecl>(Of))
      Is = Initializer;
    Module.noteCall({Is, Module.text(Call.Name), Module.location(placeOf(E)),
                     Module.location(typedAt(Call.Where))});
  }

  const ValueDecl &Of;
  ModuleBuilder &Module;
  const ASTContext &Context;
  const bool IsShim;
  bool UsesOpenCL = false;
  llvm::SmallPtrSet<const Stmt *, 8> Unevaluated;
};

} // namespace

bool takeCensus(const ValueDecl &Of, ModuleBuilder &Module) { return Census(Of, Module).run(); }

} // namespace cllint::frontend
