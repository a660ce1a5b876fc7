#include "parse/StandIns.h"

#include "frontend/recovery/Surroundings.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/DeclSpec.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cllint::tool {

NamedDecl *StandIns::declare(IdentifierInfo &Name, bool AsType) {
  NamedDecl *&Known = Declared[{&Name, AsType}];
  if (Known)
    return Known;
  ASTContext &Context = Semantics->getASTContext();
  // No real code uses this type, so the frontend can tell it from all others.
  const QualType Unknown = Context.getBitIntType(false, 64);
  TypeSourceInfo *Written = Context.getTrivialTypeSourceInfo(Unknown);
  TranslationUnitDecl *File = Context.getTranslationUnitDecl();
  if (AsType)
    return Known = TypedefDecl::Create(Context, File, {}, {}, &Name, Written);
  return Known = VarDecl::Create(Context, File, {}, {}, &Name, Unknown, Written, SC_Extern);
}

TypoCorrection StandIns::CorrectTypo(const DeclarationNameInfo &Name, int LookupKind, Scope *,
                                     CXXScopeSpec *Qualifier, CorrectionCandidateCallback &Wanted,
                                     DeclContext *MemberOf, bool, const ObjCObjectPointerType *) {
  IdentifierInfo *Word = Name.getName().getAsIdentifierInfo();
  if (!Semantics || !Word || MemberOf || LookupKind != Sema::LookupOrdinaryName ||
      (Qualifier && Qualifier->isNotEmpty()) || Name.getLoc().isInvalid())
    return {};
  const SourceManager &Sources = Semantics->getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Name.getLoc());
  const frontend::Surroundings Around(Sources.getBufferData(File), Offset, Word->getLength());
  if (Around.precedesDeclaration() && Word->getName() == Word->getName().upper())
    EmptyMacros.insert(Word->getName().str());
  // Clang keeps the arguments of a call to an undeclared function by itself.
  if (Around.After.starts_with("(") || Around.After.starts_with("::"))
    return {};

  const bool Likely = Around.suggestsType();
  for (const bool AsType : {Likely, !Likely}) {
    TypoCorrection Offer(declare(*Word, AsType));
    Offer.setCorrectionRange(nullptr, Name);
    if (Wanted.ValidateCandidate(Offer) && (AsType == Likely || !Wanted.WantExpressionKeywords)) {
      Used.insert(Name.getLoc());
      return Offer;
    }
  }
  return {};
}

} // namespace cllint::tool
