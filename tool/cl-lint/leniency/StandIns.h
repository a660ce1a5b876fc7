// When a header is missing, so are its names. Clang drops a statement that uses an undeclared one,
// and the OpenCL call in it; a stand-in lets the statement through, with that part unknown.
#pragma once

#include "leniency/Roles.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Config/llvm-config.h"

namespace cllint::tool {

/// With this macro defined, each stand-in is of a class that a `for` can go through.
inline constexpr llvm::StringRef RangesMacro = "__cl_lint_ranges";

/// An older Clang does not ask for the correction of a name in an expression. A value then gets its
/// stand-in at the lookup, in a parse that is known to go wrong: this macro says so from the start.
inline constexpr bool CorrectsValues = LLVM_VERSION_MAJOR > 20;
inline constexpr llvm::StringRef BrokenMacro = "__cl_lint_broken";

class StandIns final : public clang::ExternalSemaSource {
public:
  /// Is told of each name that gets a stand-in before Clang has complained of it.
  using Listener = std::function<void(clang::SourceLocation, std::string Complaint)>;
  /// The declarations that each file has to start with.
  static llvm::StringRef header();

  StandIns(frontend::TokenLog &Tokens, Listener Tell) : Tokens(Tokens), Tell(std::move(Tell)) {}

  void InitializeSema(clang::Sema &Given) override { Semantics = &Given; }
  /// Stands in for types and scopes, which the parser must know of before it reads on.
  bool LookupUnqualified(clang::LookupResult &Result, clang::Scope *In) override;
  /// Stands in for the rest, once they are sure to be errors.
  clang::TypoCorrection CorrectTypo(const clang::DeclarationNameInfo &Name, int LookupKind,
                                    clang::Scope *, clang::CXXScopeSpec *Qualifier,
                                    clang::CorrectionCandidateCallback &Wanted,
                                    clang::DeclContext *MemberOf, bool,
                                    const clang::ObjCObjectPointerType *) override;

  /// Lookups fail in sound code too, so none is answered until something has gone wrong.
  bool IsNeeded = false;
  /// The places where a stand-in made up for an error.
  llvm::DenseSet<clang::SourceLocation> Used;
  /// The places of the names that were looked up in vain.
  llvm::DenseSet<clang::SourceLocation> Unknown;

private:
  clang::NamedDecl *standIn(size_t First, size_t Name, Whereabouts In, clang::DeclContext &Parent);
  clang::NamedDecl *scope(size_t First, size_t Name, Whereabouts In, clang::DeclContext &Parent);
  clang::NamedDecl *declare(clang::IdentifierInfo &Name, NameRole As, clang::DeclContext &Parent);
  clang::NamedDecl *constant(clang::IdentifierInfo &Name, int64_t Value,
                             clang::DeclContext &Parent) const;
  bool standsAsValue(size_t Name) const;
  clang::NamedDecl *fromHeader(llvm::StringRef Name) const;
  clang::QualType unknownType() const;

  frontend::TokenLog &Tokens;
  const Listener Tell;
  clang::Sema *Semantics = nullptr;
  llvm::DenseMap<std::tuple<clang::DeclContext *, clang::IdentifierInfo *, unsigned>,
                 clang::NamedDecl *>
      Declared;
};

} // namespace cllint::tool
