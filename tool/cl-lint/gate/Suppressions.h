// Finds the NOLINT comments that name one of our checks and suppress nothing.
#pragma once

#include "input/Project.h"
#include "lint/Lint.h"

namespace cllint::tool {

/// `Found` still has the findings that comments suppress.
std::vector<Finding> unusedSuppressions(const Project &P, const Summary &Seen,
                                        llvm::ArrayRef<opencl::EnabledCheck> Checks,
                                        llvm::ArrayRef<Finding> Found);

} // namespace cllint::tool
