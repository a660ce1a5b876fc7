// Lists every call in the user's code that looks like OpenCL, whether or not it can be lowered, so
// that the tool can tell what the engine never ran, and why.
#pragma once

#include "frontend/ModuleBuilder.h"

namespace cllint::frontend {

/// Adds the calls of a function, or of the initializer of a variable or a member, to the module,
/// and with them the pointers that it binds to an API function. True if it uses OpenCL.
bool takeCensus(const clang::ValueDecl &Of, ModuleBuilder &Module);

} // namespace cllint::frontend
