// Which of its buffers and images a kernel reads and writes.
#pragma once

#include "frontend/device/Variants.h"
#include "clang/AST/Decl.h"

namespace cllint::frontend {

/// Fills in the accesses of the signature's parameters, and gives the functions that were entered.
std::vector<const clang::FunctionDecl *>
findAccesses(const clang::FunctionDecl &Kernel, Variants &Builds,
             llvm::function_ref<Position(clang::SourceLocation)> Place, kernels::Signature &Into);

/// False if `findAccesses` can do without the body. `ThroughGeneric`: some kernel passes a buffer
/// to a parameter that names no address space.
bool mayMatter(const clang::FunctionDecl &Helper, bool ThroughGeneric);

} // namespace cllint::frontend
