// Keeps the built-in functions of OpenCL C declared once a source has called them.
#pragma once

namespace clang {
class Sema;
} // namespace clang

namespace cllint::frontend {

/// Clang declares all the overloads of a built-in anew at each call, and forgets them again. That
/// is most of the time that it takes on a kernel.
void keepBuiltins(clang::Sema &Semantics);

} // namespace cllint::frontend
