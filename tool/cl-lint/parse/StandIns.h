// When a header is missing, so are its names. Clang drops a statement that uses an undeclared one,
// and the OpenCL call in it; a stand-in lets the statement through, with that part unknown.
#pragma once

#include "clang/Sema/ExternalSemaSource.h"
#include "llvm/ADT/DenseSet.h"
#include <set>

namespace cllint::tool {

class StandIns final : public clang::ExternalSemaSource {
public:
  void InitializeSema(clang::Sema &Given) override { Semantics = &Given; }

  clang::TypoCorrection CorrectTypo(const clang::DeclarationNameInfo &Name, int LookupKind,
                                    clang::Scope *, clang::CXXScopeSpec *Qualifier,
                                    clang::CorrectionCandidateCallback &Wanted,
                                    clang::DeclContext *MemberOf, bool,
                                    const clang::ObjCObjectPointerType *) override;

  /// The places where a stand-in made up for an error.
  llvm::DenseSet<clang::SourceLocation> Used;
  /// Names that stood where only a macro that expands to nothing makes sense.
  std::set<std::string> EmptyMacros;

private:
  clang::NamedDecl *declare(clang::IdentifierInfo &Name, bool AsType);

  clang::Sema *Semantics = nullptr;
  llvm::DenseMap<std::pair<clang::IdentifierInfo *, unsigned>, clang::NamedDecl *> Declared;
};

} // namespace cllint::tool
