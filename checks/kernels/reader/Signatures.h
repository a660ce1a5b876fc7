// Reads the kernels out of a parsed OpenCL C source.
#pragma once

#include "kernels/reader/Variants.h"
#include "clang/AST/ASTContext.h"

namespace cllint::kernels {

struct ParseError {
  clang::SourceLocation Where;
  std::string Text;
  /// A fault of syntax, or a name that nothing declares. Compilers differ about other errors.
  bool IsPlain = false;
  llvm::StringRef Undeclared = {};
};

/// Nothing if a buffer goes to a function whose body was skipped.
std::optional<Unit> readSignatures(clang::ASTContext &Context, Variants &Builds,
                                   llvm::ArrayRef<ParseError> Errors);

bool isKernel(const clang::FunctionDecl &F);
/// False for a type whose size depends on the device.
bool hasFixedSize(clang::QualType Type);

} // namespace cllint::kernels
