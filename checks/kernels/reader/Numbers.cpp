#include "kernels/reader/Numbers.h"

#include "kernels/reader/Surroundings.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cllint::kernels {

NamedDecl *Numbers::declare(IdentifierInfo &Name) {
  NamedDecl *&Known = Declared[Name.getName()];
  if (Known)
    return Known;
  ASTContext &Context = Semantics.getASTContext();
  EnumDecl *Holder = EnumDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {}, nullptr,
                                      nullptr, false, false, false);
  Holder->startDefinition();
  Known = EnumConstantDecl::Create(Context, Holder, {}, &Name, Context.IntTy, nullptr,
                                   Context.MakeIntValue(Value, Context.IntTy));
  Holder->completeDefinition(Context.IntTy, Context.IntTy, std::bit_width(unsigned{Value}), 0);
  Builds.loosen(Name.getName());
  return Known;
}

TypoCorrection Numbers::CorrectTypo(const DeclarationNameInfo &Name, int LookupKind, Scope *,
                                    CXXScopeSpec *, CorrectionCandidateCallback &Wanted,
                                    DeclContext *MemberOf, bool, const ObjCObjectPointerType *) {
  IdentifierInfo *Word = Name.getName().getAsIdentifierInfo();
  if (!Word || MemberOf || LookupKind != Sema::LookupOrdinaryName || Name.getLoc().isInvalid() ||
      !Wanted.WantExpressionKeywords || !Builds.mayBeDefined(Word->getName()))
    return {};
  const SourceManager &Sources = Semantics.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Name.getLoc());
  const Surroundings Around(Sources.getBufferData(File), Offset, Word->getLength());
  if (Around.After.starts_with("(") || Around.suggestsType())
    return {};
  // Clang crashes on an enumerator that is passed as a sampler, so an argument waits for its macro.
  if (Semantics.getCurFunctionDecl() &&
      (Around.Before.ends_with(",") || Around.Before.ends_with("(")) &&
      (Around.After.starts_with(",") || Around.After.starts_with(")")))
    return {};
  TypoCorrection Offer(declare(*Word));
  Offer.setCorrectionRange(nullptr, Name);
  Used.insert(Name.getLoc());
  return Offer;
}

} // namespace cllint::kernels
