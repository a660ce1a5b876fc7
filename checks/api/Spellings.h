// The names that projects give the API. A name alone is never enough: the frontend also asks for
// the function's signature.
#pragma once

#include "api/Api.h"

namespace cllint::api {

/// The function that a name is, or is with a prefix or a suffix: `gegl_clFinish`, `clFinish_pfn`.
const Function *functionNamedIn(llvm::StringRef Name);
/// The function that a pointer's name ends in, less the `cl`: `pCreateBuffer`.
const Function *functionRenamedAs(llvm::StringRef Name);
/// An extension's function ends in its vendor's tag: `clCreateSemaphoreWithPropertiesKHR`.
bool isExtension(llvm::StringRef Name);
/// True for those methods of the bindings whose names tell them: `setArg`, `enqueueReadBuffer`.
bool isBindingsMethod(llvm::StringRef Name);
/// True for both of those, and for a name that holds a function's.
bool looksLikeCall(llvm::StringRef Name);

} // namespace cllint::api
