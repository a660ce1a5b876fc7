// Reads the kernels out of a parsed OpenCL C source.
#pragma once

#include "frontend/device/Variants.h"
#include "clang/AST/ASTContext.h"

namespace cllint::frontend {

kernels::Unit readSignatures(clang::ASTContext &Context, Variants &Builds,
                             llvm::ArrayRef<clang::SourceLocation> Errors);

} // namespace cllint::frontend
