#include "frontend/matchers/Census.h"

#include "api/Spellings.h"
#include "frontend/matchers/Matchers.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using namespace ast_matchers;
using enum ir::WrittenCall::Reading;

/// A call through a macro that has an OpenCL function's name, whatever that expands to.
AST_MATCHER(Expr, isWrittenAsOpenCL) {
  const std::optional<NamedCall> Call = namedCall(Node);
  return Call && api::looksLikeCall(calleeMacro(*Call, Finder->getASTContext()));
}

/// Each variable or member that a call is given by address or by reference.
AST_MATCHER_P(Expr, forEachOutput, Matcher<Decl>, Target) {
  const std::optional<NamedCall> Call = namedCall(Node);
  EachMatch Found(Finder, Builder);
  for (const Expr *Argument : Call ? Call->Arguments : ArrayRef<const Expr *>()) {
    const auto *Address = dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
    if (Address || Argument->isGLValue())
      Found.add(Target, declarationOf(Address ? Address->getSubExpr() : Argument));
  }
  return Found.finish();
}

AST_MATCHER_P(DeclStmt, forEachDeclared, Matcher<Decl>, Inner) {
  EachMatch Found(Finder, Builder);
  for (const Decl *Each : Node.decls())
    Found.add(Inner, Each);
  return Found.finish();
}

AST_MATCHER_P2(InitListExpr, forEachMember, Matcher<Decl>, Field, Matcher<Stmt>, Value) {
  EachMatch Found(Finder, Builder);
  if (const RecordDecl *Record = Node.getType()->getAsRecordDecl())
    for (const auto &[Member, Given] : llvm::zip(Record->fields(), Node.children()))
      Found.add(Field, Member, Value, Given);
  return Found.finish();
}

AST_MATCHER(LambdaExpr, isGeneric) { return Node.isGenericLambda(); }

AST_MATCHER_P(StringLiteral, hasText, std::string, Text) { return Node.getBytes() == Text; }

/// A pointer that has an API function's type, and a name like the function's.
DeclarationMatcher apiAlias() {
  return valueDecl(anyOf(varDecl(), fieldDecl()), isApiFunction()).bind("alias");
}

/// True if the code takes the function's address, or has its name as a string, as for `dlsym`.
bool mentions(const Stmt &Code, StringRef Function, ASTContext &Context) {
  const auto Name = stringLiteral(hasText(Function.str()));
  const auto Named = declRefExpr(
      to(namedDecl(anyOf(hasName(Function), varDecl(hasInitializer(ignoringParenCasts(Name)))))));
  return !match(forEachPart({Name, Named}), Code, Context).empty();
}

/// The name may be written in a macro's body or argument, or be a macro for another name.
SourceLocation typedAt(SourceLocation Name, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  while (Name.isMacroID() && !Sources.isMacroArgExpansion(Name) &&
         api::looksLikeCall(Lexer::getImmediateMacroName(Name, Sources, Context.getLangOpts())))
    Name = Sources.getImmediateMacroCallerLoc(Name);
  return Sources.getSpellingLoc(Name);
}

ir::WrittenCall::Reading readMethod(const Expr &E, const NamedCall &Call,
                                    const ASTContext &Context) {
  const Expr *Callee = cast<Expr>(*E.child_begin())->IgnoreParenCasts();
  const auto *Overloads = dyn_cast<OverloadExpr>(Callee);
  const NamedDecl *Named =
      Overloads && Overloads->getNumDecls() ? *Overloads->decls_begin() : Call.Callee;
  if (!Named)
    return !Overloads && hasBindings(Context) ? OpenCL : Other;
  const FunctionDecl *F = Named->getUnderlyingDecl()->getAsFunction();
  return F && inBindings(*F) && !followsBinding(*F) ? OpenCL : Other;
}

ir::WrittenCall::Reading readCall(const Expr &E, const NamedCall &Call, const ASTContext &Context) {
  if (const api::Function *Api = apiFunction(Call))
    return originOf(Call, *Api) == ir::Origin::Direct ? OpenCL : Other;
  if (api::isExtension(Call.Name))
    return Extension;
  if (api::isBindingsMethod(Call.Name))
    return readMethod(E, Call, Context);
  const api::Function *Named = api::functionNamedIn(Call.Name);
  const auto *Callee = dyn_cast_or_null<ValueDecl>(Call.Callee);
  const auto *F = dyn_cast_or_null<FunctionDecl>(Callee);
  if (!Named || (F && (F->hasBody() || isa<CXXMethodDecl>(F))))
    return Other;
  const auto *Overloads = dyn_cast<OverloadExpr>(cast<Expr>(*E.child_begin())->IgnoreParenCasts());
  if (Overloads ? !Overloads->getNumDecls() : F && F->isImplicit())
    return Undeclared;
  if (E.isInstantiationDependent() || E.containsErrors())
    return Call.Name == Named->Name || !F ? OpenCL : Other;
  // With other parameters than the API's, it is a wrapper of the project's own.
  return Call.Name == Named->Name && Call.Arguments.size() == Named->Parameters.size() ? Mismatched
                                                                                       : Other;
}

/// An OpenCL call in a template or in an initializer may never be lowered, and has to say why.
ir::WrittenCall::Reading readPlace(const Expr &E, const NamedCall &Call, const ValueDecl &In) {
  if (!E.containsErrors() && (In.isTemplated() || E.isInstantiationDependent()))
    return llvm::any_of(Call.Arguments, std::mem_fn(&Expr::isTypeDependent)) ? Dependent
                                                                             : InTemplate;
  return isa<FunctionDecl>(In) ? OpenCL : Initializer;
}

} // namespace

struct Census::Patterns {
  explicit Patterns(ArrayRef<api::Wrapper> Wrappers) : InCode(inCode(Wrappers)) {}

  static StatementMatcher inCode(ArrayRef<api::Wrapper> Wrappers) {
    const auto Value = stmt().bind("value");
    const auto Call = expr(
        eachOf(anyOf(expr(callsOpenCL(Wrappers), expr().bind("use")).bind("call"),
                     expr(isWrittenAsOpenCL()).bind("call")),
               expr(hasCallee(isInBindings())).bind("use"),
               // A loader may take the pointer's address: `load(library, "clFinish", &pFinish)`.
               expr(forEachOutput(apiAlias()), Value)));
    const auto Unevaluated = forEachPart({expr().bind("unevaluated")});
    return forEachPart({callExpr(Call), recoveryExpr(Call),
                        cxxConstructExpr(hasDeclaration(decl(isInBindings()))).bind("use"),
                        unaryExprOrTypeTraitExpr(Unevaluated), cxxNoexceptExpr(Unevaluated),
                        binaryOperator(isAssignmentOperator(), hasLHS(namesDeclaration(apiAlias())),
                                       hasRHS(Value)),
                        declStmt(forEachDeclared(varDecl(apiAlias(), hasInitializer(Value)))),
                        initListExpr(forEachMember(apiAlias(), Value)),
                        lambdaExpr(isGeneric()).bind("generic")});
  }

  const StatementMatcher InCode;
};

Census::Census(ASTContext &Context, ArrayRef<api::Wrapper> Wrappers)
    : Context(Context), Wrappers(Wrappers), Wanted(std::make_unique<Patterns>(Wrappers)) {}

Census::~Census() = default;

bool Census::take(const ValueDecl &Of) {
  bool UsesOpenCL = false;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Of))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      UsesOpenCL |= search(Each->getInit(), Each->getAnyMember(), Of);
  if (const auto *Variable = dyn_cast<VarDecl>(&Of))
    return search(Variable->getInit(), Variable, Of);
  if (const auto *Field = dyn_cast<FieldDecl>(&Of))
    return search(Field->getInClassInitializer(), Field, Of);
  return search(Of.getBody(), nullptr, Of) || UsesOpenCL;
}

void Census::noteStore(const ValueDecl &Pointer, const Stmt &Value) {
  if (const api::Function *Api = apiFunction(&Pointer);
      Api && plainName(&Pointer) != Api->Name && mentions(Value, Api->Name, Context))
    BoundPointers.push_back(&Pointer);
}

bool Census::search(const Stmt *Code, const ValueDecl *Initialized, const ValueDecl &In) {
  if (!Code)
    return false;
  if (Initialized)
    noteStore(*Initialized, *Code);
  // The body of a shim is the API's own.
  const bool IsShim = isa<FunctionDecl>(In) && apiFunction(&In);
  bool UsesOpenCL = false;
  llvm::SmallPtrSet<const Expr *, 8> Unevaluated;
  for (const BoundNodes &Found : match(Wanted->InCode, *Code, Context)) {
    UsesOpenCL |= Found.getNodeAs<Expr>("use") != nullptr;
    if (const auto *E = Found.getNodeAs<Expr>("call")) {
      const NamedCall Call = *namedCall(*E);
      const ir::WrittenCall::Reading Is = IsShim || Unevaluated.contains(E) ? Other
                                          : describedAs(Call.Callee, Wrappers)
                                              ? OpenCL
                                              : readCall(*E, Call, Context);
      Calls.push_back({Is == OpenCL ? readPlace(*E, Call, In) : Is, Call.Name, placeOf(*E),
                       typedAt(Call.Where, Context)});
    } else if (const auto *Operand = Found.getNodeAs<Expr>("unevaluated")) {
      Unevaluated.insert(Operand);
    } else if (const auto *Alias = Found.getNodeAs<ValueDecl>("alias")) {
      noteStore(*Alias, *Found.getNodeAs<Stmt>("value"));
    } else if (const auto *Lambda = Found.getNodeAs<LambdaExpr>("generic")) {
      for (const FunctionDecl *Each : Lambda->getDependentCallOperator()->specializations())
        take(*Each);
    }
  }
  return UsesOpenCL;
}

} // namespace cllint::frontend
