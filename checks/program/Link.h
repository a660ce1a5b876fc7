// Joins the modules of a repository, which may hold many programs, into one.
#pragma once

#include "ir/IR.h"

namespace cllint::program {

/// A call is linked to the definition of the caller's own program. If it is not clear which that
/// is, the callee stays unknown.
ir::Module link(std::vector<ir::Module> Modules);

} // namespace cllint::program
