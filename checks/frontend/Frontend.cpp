// Chooses the functions of a translation unit to lower.
#include "frontend/Frontend.h"

#include "frontend/libraries/Models.h"
#include "frontend/matchers/ApiCalls.h"
#include "frontend/matchers/Census.h"
#include "frontend/matchers/Declarations.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include <map>

using namespace clang;

namespace cllint::frontend {
namespace {

/// Clang lists them as they were made or loaded, which depends on where the headers came from.
llvm::SmallVector<const Decl *> instancesOf(const auto &Template) {
  std::multimap<llvm::SmallString<128>, const Decl *> Named;
  for (const Decl *Each : Template.specializations()) {
    llvm::SmallString<128> Usr;
    index::generateUSRForDecl(Each, Usr);
    Named.emplace(Usr, Each);
  }
  return llvm::to_vector(llvm::make_second_range(Named));
}

/// Asks for the functions that another file could call and those that use OpenCL themselves.
/// The rest are lowered only if one of these calls them.
class Seeder {
public:
  Seeder(ModuleBuilder &Builder, Census &Written)
      : Builder(Builder), Written(Written), Sources(Builder.Context.getSourceManager()) {}

  void visit(const Decl *D) {
    if (!D || Sources.isInSystemHeader(D->getLocation()) || inBindings(*D))
      return;
    if (const auto *F = dyn_cast<FunctionDecl>(D)) {
      seed(*F);
    } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
      for (const Decl *Instance : instancesOf(*Template))
        seed(*cast<FunctionDecl>(Instance));
      seed(*Template->getTemplatedDecl());
    } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
      if (Template->isCanonicalDecl())
        for (const Decl *Instance : instancesOf(*Template))
          visit(Instance);
      visit(Template->getTemplatedDecl());
    } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
      visit(Friend->getFriendDecl());
    } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
      Written.take(*Variable);
      if (Variable->isFileVarDecl() && Variable->isExternallyVisible() &&
          !Variable->isTemplated() && Variable->isThisDeclarationADefinition())
        Builder.global(*Variable);
    } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
      Written.take(*Field);
    } else if (const auto *Scope = dyn_cast<DeclContext>(D)) {
      for (const Decl *Member : Scope->decls())
        visit(Member);
    }
  }

  /// A template that nothing instantiates is lowered as it is written, as far as that goes, and
  /// for a made-up type if it compiles with that.
  void seedUnusedTemplates() {
    llvm::erase_if(Patterns, [&](const FunctionDecl *Each) { return Instantiated.contains(Each); });
    for (const FunctionDecl *Pattern : Patterns)
      Builder.function(*Pattern);
    Builder.beginTrials();
    for (const FunctionDecl *Pattern : std::exchange(Patterns, {}))
      if (const FunctionDecl *Instance =
              Builder.Given.TryTemplate ? Builder.Given.TryTemplate(*Pattern) : nullptr)
        seed(*Instance);
  }

private:
  void seed(const FunctionDecl &F) {
    if (!F.doesThisDeclarationHaveABody() || !F.getBody() || F.isImplicit() ||
        !Seen.insert(&F).second)
      return;
    for (const Decl *Each : F.decls())
      if (const auto *Local = dyn_cast<CXXRecordDecl>(Each); Local && !Local->isLambda())
        visit(Local);
    const bool UsesOpenCL = Written.take(F);
    if (F.isDependentContext()) {
      if (UsesOpenCL)
        Patterns.push_back(&F);
      return;
    }
    if (const FunctionDecl *Pattern = F.getTemplateInstantiationPattern())
      Instantiated.insert(Pattern);
    // The body of a shim is the API's own, and needs no look.
    if (apiFunction(&F))
      return;
    const bool Shared = F.isInlined() || F.isTemplateInstantiation() || !F.isExternallyVisible();
    if (!Shared || Sources.isInMainFile(F.getLocation()) || UsesOpenCL)
      Builder.function(F);
  }

  std::vector<const FunctionDecl *> Patterns;
  llvm::DenseSet<const FunctionDecl *> Seen, Instantiated;
  ModuleBuilder &Builder;
  Census &Written;
  const SourceManager &Sources;
};

} // namespace

ir::Module lowerTranslationUnit(ASTContext &Context, const Settings &Given) {
  static constexpr LibraryModel Libraries[] = {lowerBinding, lowerStandardLibrary, lowerCLibrary};
  ModuleBuilder Builder(Context, Given, Libraries);
  Census Written(Context, Given.Wrappers);
  Seeder Seeds(Builder, Written);
  Seeds.visit(Context.getTranslationUnitDecl());
  for (const Decl *Each : Given.Invalid)
    Seeds.visit(Each);
  Seeds.seedUnusedTemplates();
  for (const Census::Call &Each : Written.Calls)
    Builder.noteCall({Each.Is, Builder.text(Each.Name), Builder.location(Each.Where),
                      Builder.location(Each.Typed)});
  for (const ValueDecl *Each : Written.BoundPointers)
    Builder.noteBound(*Each);
  return Builder.finish();
}

} // namespace cllint::frontend
