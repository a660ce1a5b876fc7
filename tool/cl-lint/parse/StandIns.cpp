#include "parse/StandIns.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Sema/DeclSpec.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cllint::tool {
namespace {

bool isNameCharacter(char C) { return isAsciiIdentifierContinue(C); }

/// The text on both sides of a name, without the white space next to it.
struct Surroundings {
  StringRef Before, After;

  StringRef nextWord() const { return After.take_while(isNameCharacter); }

  bool suggestsType() const {
    const StringRef Rest = After.ltrim("*& \t\r\n");
    const bool Starred = Rest.size() != After.size();
    if (!nextWord().empty() ||
        (Starred && (Rest.starts_with(")") || Rest.starts_with(">") || Rest.starts_with(","))))
      return true;
    // `T *p` starts a statement; in `f(N * n)` or `x = N * n` it is a product.
    if (Starred)
      return Before.empty() || StringRef(";{}/").contains(Before.back()) ||
             Before.ends_with("const");
    // `(T) x` is a cast; `f(N) + 1` is not.
    const StringRef Outside = Before.drop_back(!Before.empty()).rtrim(),
                    Cast = After.substr(1).ltrim();
    return Before.ends_with("(") && After.starts_with(")") && !Outside.empty() &&
           (!isNameCharacter(Outside.back()) || Outside.ends_with("return")) && !Cast.empty() &&
           (isNameCharacter(Cast.front()) || Cast.front() == '(');
  }

  /// True for `API void f()` and `BEGIN_DECLS typedef`.
  bool precedesDeclaration() const {
    static constexpr StringRef Starts[] = {
        "void",     "int",  "char",  "bool",   "float",   "double", "long",   "short",  "struct",
        "unsigned", "enum", "class", "static", "typedef", "extern", "inline", "size_t", "union"};
    return llvm::is_contained(Starts, nextWord()) || nextWord().starts_with("cl_") ||
           After.starts_with("#");
  }
};

} // namespace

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
  const StringRef Text = Sources.getBufferData(File);
  const Surroundings Around{Text.take_front(Offset).rtrim(),
                            Text.substr(Offset + Word->getLength()).ltrim()};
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
