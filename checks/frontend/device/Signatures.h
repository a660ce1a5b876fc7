// Reads the kernels out of a parsed OpenCL C source.
#pragma once

#include "frontend/device/Variants.h"
#include "clang/AST/ASTContext.h"

namespace cllint::frontend {

/// Nothing if a buffer goes to a function whose body was skipped.
std::optional<kernels::Unit> readSignatures(clang::ASTContext &Context, Variants &Builds,
                                            llvm::ArrayRef<clang::SourceLocation> Errors);

bool isKernel(const clang::FunctionDecl &F);

} // namespace cllint::frontend
