// A kernel's sizes and counts often come from its build options. A stand-in for such a name lets
// the parse go on, where defining it as a macro would take another parse.
#pragma once

#include "kernels/reader/Variants.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace cllint::kernels {

class Numbers final : public clang::ExternalSemaSource {
public:
  static constexpr int Value = 16;

  Numbers(clang::Sema &Semantics, Variants &Builds) : Semantics(Semantics), Builds(Builds) {}

  clang::TypoCorrection CorrectTypo(const clang::DeclarationNameInfo &Name, int LookupKind,
                                    clang::Scope *, clang::CXXScopeSpec *,
                                    clang::CorrectionCandidateCallback &Wanted,
                                    clang::DeclContext *MemberOf, bool,
                                    const clang::ObjCObjectPointerType *) override;

  /// The places where a stand-in made up for an error, and the stand-ins by name.
  llvm::DenseSet<clang::SourceLocation> Used;
  llvm::MapVector<llvm::StringRef, clang::NamedDecl *> Declared;

private:
  clang::NamedDecl *declare(clang::IdentifierInfo &Name);

  clang::Sema &Semantics;
  Variants &Builds;
};

} // namespace cllint::kernels
