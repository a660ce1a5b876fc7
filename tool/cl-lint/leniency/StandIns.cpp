#include "leniency/StandIns.h"

#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/DeclSpec.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cllint::tool {
namespace {

/// The tokens after a name that may tell what it is.
constexpr size_t Lookahead = 24;

Whereabouts whereaboutsOf(const Scope *In) {
  return !In || In->isFunctionPrototypeScope()      ? Whereabouts::Parameters
         : In->getFnParent() && !In->isClassScope() ? Whereabouts::Statements
                                                    : Whereabouts::Declarations;
}

} // namespace

StringRef StandIns::header() {
  return R"(#pragma GCC system_header
#ifndef __cl_lint_stand_ins
#define __cl_lint_stand_ins
extern _BitInt(64) __cl_lint_number;
void __cl_lint_unseen(void);
#ifdef __cplusplus
struct __cl_lint_class {
  _BitInt(64) __contents;
  __cl_lint_class(...);
  _BitInt(64) *begin() const;
  _BitInt(64) *end() const;
};
template <class...> using __cl_lint_template = __cl_lint_class;
#endif
#endif
)";
}

NamedDecl *StandIns::fromHeader(StringRef Name) const {
  ASTContext &Context = Semantics->getASTContext();
  const auto Found = Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name));
  return Found.empty() ? nullptr : Found.front();
}

QualType StandIns::unknownType() const {
  const auto *Class = Semantics->getPreprocessor().isMacroDefined(RangesMacro)
                          ? cast_or_null<TypeDecl>(fromHeader("__cl_lint_class"))
                          : nullptr;
  return Class ? Semantics->getASTContext().getTypeDeclType(Class)
               : frontend::standInType(Semantics->getASTContext());
}

NamedDecl *StandIns::constant(IdentifierInfo &Name, int64_t Value, DeclContext &Parent) const {
  ASTContext &Context = Semantics->getASTContext();
  EnumDecl *Holder =
      EnumDecl::Create(Context, &Parent, {}, {}, nullptr, nullptr, false, false, false);
  Holder->startDefinition();
  NamedDecl *Made = EnumConstantDecl::Create(Context, Holder, {}, &Name, Context.IntTy, nullptr,
                                             Context.MakeIntValue(Value, Context.IntTy));
  Holder->completeDefinition(Context.IntTy, Context.IntTy, Context.getIntWidth(Context.IntTy) - 1,
                             0);
  return Made;
}

NamedDecl *StandIns::declare(IdentifierInfo &Name, NameRole As, DeclContext &Parent) {
  NamedDecl *&Known = Declared[{&Parent, &Name, static_cast<unsigned>(As)}];
  if (Known)
    return Known;
  ASTContext &Context = Semantics->getASTContext();
  TypeSourceInfo *Written = Context.getTrivialTypeSourceInfo(unknownType());
  switch (As) {
  case NameRole::Label:
    return Known = constant(Name, frontend::StandInNumber + Declared.size(), Parent);
  case NameRole::Length:
    return Known = constant(Name, frontend::StandInNumber, Parent);
  case NameRole::Unclear:
  case NameRole::Value:
    return Known = VarDecl::Create(Context, &Parent, {}, {}, &Name, Written->getType(), Written,
                                   SC_Extern);
  case NameRole::Type:
    return Known = TypedefDecl::Create(Context, &Parent, {}, {}, &Name, Written);
  case NameRole::Template:
    return Known = fromHeader("__cl_lint_template");
  case NameRole::Scope:
    return Known = NamespaceDecl::Create(Context, &Parent, false, {}, {}, &Name, nullptr, false);
  case NameRole::Base:
    break;
  }
  RecordDecl *Record = Context.buildImplicitRecord(Name.getName());
  Record->startDefinition();
  FieldDecl *Contents =
      FieldDecl::Create(Context, Record, {}, {}, &Context.Idents.get("__contents"),
                        Written->getType(), Written, nullptr, false, ICIS_NoInit);
  Contents->setAccess(AS_public);
  Record->addDecl(Contents);
  Record->completeDefinition();
  return Known = Record;
}

/// A namespace for this one use, with the name that follows in it.
NamedDecl *StandIns::scope(size_t First, size_t Name, Whereabouts In, DeclContext &Parent) {
  IdentifierInfo &Word = *Tokens[Name].Name;
  // The definition of a method.
  if (In == Whereabouts::Declarations &&
      !Tokens[First - 1].is(tok::equal, tok::l_paren, tok::comma) &&
      (Tokens[Name + 2].is(tok::tilde) || Tokens[Name + 3].is(tok::l_paren)))
    return declare(Word, NameRole::Base, Parent);
  auto *Inner = NamespaceDecl::Create(Semantics->getASTContext(), &Parent, false, {}, {}, &Word,
                                      nullptr, false);
  if (IdentifierInfo *Next = Tokens[Name + 2].Name) {
    NamedDecl *Member = standIn(First, Name + 2, In, *Inner);
    if (!Member)
      Member = declare(*Next, NameRole::Value, *Inner);
    // The one template goes by every name.
    if (auto *Alias = dyn_cast<TypeAliasTemplateDecl>(Member))
      Member =
          TypeAliasTemplateDecl::Create(Semantics->getASTContext(), Inner, {}, Next,
                                        Alias->getTemplateParameters(), Alias->getTemplatedDecl());
    if (Member->getDeclContext() == Inner)
      Inner->addDecl(Member);
    else
      Inner->makeDeclVisibleInContext(Member);
  }
  return Inner;
}

NamedDecl *StandIns::standIn(size_t First, size_t Name, Whereabouts In, DeclContext &Parent) {
  IdentifierInfo &Word = *Tokens[Name].Name;
  const auto Was = [&](NameRole As) {
    return Declared.contains({&Parent, &Word, static_cast<unsigned>(As)});
  };
  NameRole Role = roleOf(Tokens, First, Name, In);
  const bool IsCxx = Semantics->getLangOpts().CPlusPlus;
  if (Role == NameRole::Scope)
    return IsCxx ? scope(First, Name, In, Parent) : nullptr;
  // A macro's argument is better off as a value, even if it is a type.
  const bool StandsAlone = Tokens[First - 1].is(tok::l_paren, tok::comma) &&
                           Tokens[Name + 1].is(tok::r_paren, tok::comma);
  if (Role == NameRole::Unclear &&
      (StandsAlone ? In != Whereabouts::Statements &&
                         (Was(NameRole::Type) || (IsCxx && In == Whereabouts::Parameters))
                   : Was(NameRole::Type) || Was(NameRole::Base)))
    Role = NameRole::Type;
  if (Role == NameRole::Type && Was(NameRole::Base))
    Role = NameRole::Base;
  return Role == NameRole::Unclear ||
                 (!IsCxx && (Role == NameRole::Base || Role == NameRole::Template))
             ? nullptr
             : declare(Word, Role, Parent);
}

/// The name of a function or a template may yet be found through its arguments. A store to an
/// undeclared name stays an error, since a missing macro may make it one to any variable.
bool StandIns::standsAsValue(size_t Name) const {
  return !Tokens[Name + 1].is(tok::l_paren, tok::l_brace, tok::less, tok::coloncolon,
                              tok::identifier, tok::equal) &&
         !(Tokens[Name + 1].is(tok::colon) &&
           Tokens[Name - 1].is(tok::semi, tok::l_brace, tok::r_brace));
}

bool StandIns::LookupUnqualified(LookupResult &Result, Scope *In) {
  const Sema::LookupNameKind Kind = Result.getLookupKind();
  if (Result.isForRedeclaration() || !Result.getLookupName().isIdentifier() ||
      (Kind != Sema::LookupOrdinaryName && Kind != Sema::LookupNestedNameSpecifierName &&
       Kind != Sema::LookupTagName))
    return false;
  if (Kind != Sema::LookupTagName && Result.getNameLoc().isValid())
    Unknown.insert(Result.getNameLoc());
  IsNeeded |= !CorrectsValues && Semantics->getPreprocessor().isMacroDefined(BrokenMacro);
  const std::optional<size_t> At = IsNeeded ? Tokens.indexOf(Result.getNameLoc()) : std::nullopt;
  if (!At || Tokens[*At].Name != Result.getLookupName().getAsIdentifierInfo() ||
      Tokens[*At - 1].is(tok::period, tok::arrow, tok::coloncolon))
    return false;
  Tokens.readAhead(*At, Lookahead);
  DeclContext &File = *Semantics->getASTContext().getTranslationUnitDecl();
  NamedDecl *Offer = nullptr;
  if (Kind != Sema::LookupTagName)
    Offer = standIn(*At, *At, whereaboutsOf(In), File);
  // An object of a struct that is not defined. Any other mention of it just declares it.
  else if (Tokens[*At - 1].is(tok::kw_struct) && Tokens[*At + 1].is(tok::identifier) &&
           Tokens[*At + 2].is(tok::semi, tok::equal, tok::l_square) &&
           !Tokens[*At - 2].is(tok::kw_typedef, tok::kw_extern, tok::kw_const))
    Offer = declare(*Tokens[*At].Name, NameRole::Base, File);
  if (!Offer && !CorrectsValues && Kind == Sema::LookupOrdinaryName &&
      whereaboutsOf(In) == Whereabouts::Statements && standsAsValue(*At))
    Offer = declare(*Tokens[*At].Name, NameRole::Value, File);
  if (!Offer)
    return false;
  Tell(Result.getNameLoc(),
       ((isa<NamespaceDecl, ValueDecl>(Offer) ? "use of undeclared identifier '"
                                              : "unknown type name '") +
        Tokens[*At].text() + "'")
           .str());
  Result.addDecl(Offer);
  Result.resolveKind();
  return true;
}

TypoCorrection StandIns::CorrectTypo(const DeclarationNameInfo &Name, int LookupKind, Scope *In,
                                     CXXScopeSpec *, CorrectionCandidateCallback &Wanted,
                                     DeclContext *MemberOf, bool, const ObjCObjectPointerType *) {
  IdentifierInfo *Word = Name.getName().getAsIdentifierInfo();
  const std::optional<size_t> At = Tokens.indexOf(Name.getLoc());
  if (!Word || !At || Tokens[*At].Name != Word || Tokens[*At - 1].is(tok::period, tok::arrow) ||
      (MemberOf && !Tokens[*At - 1].is(tok::coloncolon)) ||
      (LookupKind != Sema::LookupOrdinaryName && LookupKind != Sema::LookupNestedNameSpecifierName))
    return {};
  Tokens.readAhead(*At, Lookahead);
  size_t First = *At;
  while (Tokens[First - 1].is(tok::coloncolon))
    First -= Tokens[First - 2].Name ? 2 : 1;
  // Clang keeps the arguments of a call to an undeclared function by itself.
  if (Tokens[*At + 1].is(tok::l_paren) && First == *At)
    return {};
  DeclContext &File = *Semantics->getASTContext().getTranslationUnitDecl();
  NamedDecl *Likely = standIn(First, *At, whereaboutsOf(In), File);
  for (NamedDecl *Each :
       {Likely ? Likely : declare(*Word, NameRole::Value, File),
        Wanted.WantExpressionKeywords ? nullptr : declare(*Word, NameRole::Type, File)}) {
    if (TypoCorrection Offer = Each ? TypoCorrection(Each) : TypoCorrection();
        Each && Wanted.ValidateCandidate(Offer)) {
      Offer.setCorrectionRange(nullptr, Name);
      Used.insert(Name.getLoc());
      return Offer;
    }
  }
  return {};
}

} // namespace cllint::tool
