// No declaration can stand in for a macro such as WINAPI. It shows in tokens that make no sense
// together, and another parse can then define it.
#pragma once

#include "frontend/recovery/Tokens.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>

namespace cllint::tool {

using PlaceTest = llvm::function_ref<bool(clang::SourceLocation)>;

/// Gives the flags that define them. `IsUnknown` tells if the name at a place was looked up in
/// vain, and `IsLostCall` if it is that of an OpenCL call which the tree lacks.
std::vector<std::string> defineLostMacros(const frontend::TokenLog &Tokens, PlaceTest IsUnknown,
                                          PlaceTest IsLostCall);

} // namespace cllint::tool
