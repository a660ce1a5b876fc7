// Sets Clang up for OpenCL C, and runs it on a text.
#pragma once

#include "kernels/Parser.h"

namespace clang {
class DiagnosticConsumer;
class FrontendAction;
} // namespace clang

namespace cllint::kernels {

/// The path that the request's source goes by.
inline constexpr llvm::StringRef KernelSourceName = "/cl-lint/program.cl";

/// Does nothing if the request asks for a version of the language that Clang does not know.
void compileKernels(const Request &Given, llvm::vfs::FileSystem &Disk,
                    std::unique_ptr<clang::FrontendAction> Action, clang::DiagnosticConsumer &Log);

} // namespace cllint::kernels
