// Where in its buffers a kernel reads and writes, and which work-items do.
#pragma once

#include "kernels/Signature.h"
#include "kernels/reader/Variants.h"
#include "clang/AST/Decl.h"

namespace cllint::kernels {

/// Fills in the signature's formulas, and the `Indexed` of its parameters.
void findIndexes(const clang::FunctionDecl &Kernel, Variants &Builds,
                 llvm::function_ref<Position(clang::SourceLocation)> Place, Signature &Into);

} // namespace cllint::kernels
