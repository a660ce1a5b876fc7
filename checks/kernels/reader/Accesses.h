// Which of its buffers and images a kernel reads and writes.
#pragma once

#include "kernels/reader/Variants.h"
#include "clang/AST/Decl.h"

namespace cllint::kernels {

/// Fills in the accesses of the signature's parameters, and gives the functions that were entered.
std::vector<const clang::FunctionDecl *>
findAccesses(const clang::FunctionDecl &Kernel, Variants &Builds,
             llvm::function_ref<Position(clang::SourceLocation)> Place, Signature &Into);

/// The helpers to parse: those whose parameters say that they take a buffer; also those whose
/// pointers name no address space; or all.
enum class Bodies : uint8_t { OfBuffers, OfGenericPointers, All };

/// False if `findAccesses` can do without the body.
bool mayMatter(const clang::FunctionDecl &Helper, Bodies Needed);

} // namespace cllint::kernels
