// Reads the kernels out of a parsed OpenCL C source.
#pragma once

#include "kernels/reader/Variants.h"
#include "clang/AST/ASTContext.h"

namespace cllint::kernels {

struct ParseError {
  clang::SourceLocation Where;
  std::string Text;
};

/// Nothing if a buffer goes to a function whose body was skipped.
std::optional<Unit> readSignatures(clang::ASTContext &Context, Variants &Builds,
                                   llvm::ArrayRef<ParseError> Errors);

bool isKernel(const clang::FunctionDecl &F);

} // namespace cllint::kernels
