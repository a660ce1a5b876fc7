// Chooses the functions of a translation unit to lower.
#include "frontend/Frontend.h"

#include "frontend/ModuleBuilder.h"
#include "frontend/Recognize.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cllint::frontend {
namespace {

bool callsOpenCL(const Stmt *Body) {
  llvm::SmallVector<const Stmt *, 64> Waiting{Body};
  while (!Waiting.empty()) {
    const Stmt *S = Waiting.pop_back_val();
    if (!S)
      continue;
    const Decl *Callee = nullptr;
    if (const auto *Call = dyn_cast<CallExpr>(S))
      Callee = Call->getCalleeDecl();
    else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
      Callee = Construct->getConstructor();
    if (Callee && (apiFunction(Callee) || inBindings(*Callee)))
      return true;
    llvm::append_range(Waiting, S->children());
  }
  return false;
}

/// Asks for the functions that another file could call and those that use OpenCL themselves.
/// The rest are lowered only if one of these calls them.
class Seeder {
public:
  explicit Seeder(ModuleBuilder &Builder)
      : Builder(Builder), Sources(Builder.Context.getSourceManager()) {}

  void visit(const Decl *D) {
    if (!D || Sources.isInSystemHeader(D->getLocation()) || inBindings(*D))
      return;
    if (const auto *F = dyn_cast<FunctionDecl>(D)) {
      seed(*F);
    } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
      for (const FunctionDecl *Instance : Template->specializations())
        seed(*Instance);
    } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
      if (Template->isCanonicalDecl())
        for (const Decl *Instance : Template->specializations())
          visit(Instance);
    } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
      visit(Friend->getFriendDecl());
    } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
      if (Variable->isFileVarDecl() && Variable->isExternallyVisible() &&
          !Variable->isTemplated() && Variable->isThisDeclarationADefinition())
        Builder.global(*Variable);
    } else if (const auto *Scope = dyn_cast<DeclContext>(D)) {
      for (const Decl *Member : Scope->decls())
        visit(Member);
    }
  }

private:
  void seed(const FunctionDecl &F) {
    if (!F.doesThisDeclarationHaveABody() || F.isDependentContext() || F.isImplicit())
      return;
    const bool Shared = F.isInlined() || F.isTemplateInstantiation() || !F.isExternallyVisible();
    if (!Shared || Sources.isInMainFile(F.getLocation()) || callsOpenCL(F.getBody()))
      Builder.function(F);
  }

  ModuleBuilder &Builder;
  const SourceManager &Sources;
};

} // namespace

ir::Module lowerTranslationUnit(ASTContext &Context) {
  ModuleBuilder Builder(Context);
  Seeder(Builder).visit(Context.getTranslationUnitDecl());
  return Builder.finish();
}

} // namespace cllint::frontend
