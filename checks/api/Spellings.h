// The names that projects give the API. A name alone is never enough: the frontend also asks for
// the function's signature.
#pragma once

#include "api/Api.h"

namespace cllint::api {

/// The function that a name is, or is with a prefix or a suffix: `gegl_clFinish`, `clFinish_pfn`.
const Function *functionNamedIn(llvm::StringRef Name);
/// The function that a pointer's name ends in, less the `cl`: `pCreateBuffer`.
const Function *functionRenamedAs(llvm::StringRef Name);
/// True for the functions above, for those of extensions, and for those methods of the bindings
/// whose names tell them.
bool looksLikeCall(llvm::StringRef Name);

} // namespace cllint::api
