#include "leniency/Trials.h"

#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/Template.h"

using namespace clang;

namespace cllint::tool {
namespace {

std::optional<std::vector<TemplateArgument>> trialArguments(const TemplateDecl &Template,
                                                            ASTContext &Context) {
  std::vector<TemplateArgument> Arguments;
  for (const NamedDecl *Each : *Template.getTemplateParameters()) {
    const auto *Parameter = dyn_cast<TemplateTypeParmDecl>(Each);
    if (!Parameter)
      return std::nullopt;
    QualType Type = frontend::trialType(Context);
    if (Parameter->hasDefaultArgument())
      Type = Parameter->getDefaultArgument().getArgument().getAsType().getCanonicalType();
    if (Type->isDependentType())
      return std::nullopt;
    Arguments.push_back(Parameter->isParameterPack()
                            ? TemplateArgument::CreatePackCopy(Context, TemplateArgument(Type))
                            : TemplateArgument(Type));
  }
  return Arguments;
}

/// The same member in the instance of its class.
FunctionDecl *inTrialClass(const CXXMethodDecl &Member, Sema &Semantics) {
  ASTContext &Context = Semantics.getASTContext();
  ClassTemplateDecl *Template = Member.getParent()->getDescribedClassTemplate();
  const auto Arguments = Template && !Template->getDeclContext()->isDependentContext()
                             ? trialArguments(*Template, Context)
                             : std::nullopt;
  if (!Arguments)
    return nullptr;
  void *Place = nullptr;
  ClassTemplateSpecializationDecl *Class = Template->findSpecialization(*Arguments, Place);
  if (!Class) {
    const auto Create = [&](auto... Strict) -> ClassTemplateSpecializationDecl * {
      return ClassTemplateSpecializationDecl::Create(
          Context, Member.getParent()->getTagKind(), Template->getDeclContext(),
          Template->getBeginLoc(), Template->getLocation(), Template, *Arguments, Strict...,
          nullptr);
    };
#if LLVM_VERSION_MAJOR > 19
    Template->AddSpecialization(Class = Create(false), Place);
#else
    Template->AddSpecialization(Class = Create(), Place);
#endif
  }
  if (!Semantics.isCompleteType(Member.getLocation(),
                                Context.getTypeDeclType(cast<TypeDecl>(Class))))
    return nullptr;
  for (Decl *Each : Class->decls())
    if (FunctionDecl *F = Each->getAsFunction();
        F && F->getLocation() == Member.getCanonicalDecl()->getLocation())
      return F;
  return nullptr;
}

} // namespace

const FunctionDecl *instantiateOnTrial(const FunctionDecl &Pattern, Sema &Semantics) {
  ASTContext &Context = Semantics.getASTContext();
  auto *F = const_cast<FunctionDecl *>(&Pattern);
  if (F->isInvalidDecl())
    return nullptr;
  if (F->getDeclContext()->isDependentContext())
    F = isa<CXXMethodDecl>(F) ? inTrialClass(cast<CXXMethodDecl>(Pattern), Semantics) : nullptr;
  if (FunctionTemplateDecl *Template = F ? F->getDescribedFunctionTemplate() : nullptr) {
    const auto Arguments = trialArguments(*Template, Context);
    F = Arguments ? Semantics.InstantiateFunctionDeclaration(
                        Template, TemplateArgumentList::CreateCopy(Context, *Arguments),
                        Pattern.getLocation())
                  : nullptr;
  }
  if (!F || F->isInvalidDecl())
    return nullptr;
  Semantics.InstantiateFunctionDefinition(Pattern.getLocation(), F, /*Recursive=*/true);
  const FunctionDecl *Definition = nullptr;
  return F->hasBody(Definition) && !Definition->isInvalidDecl() ? Definition : nullptr;
}

} // namespace cllint::tool
