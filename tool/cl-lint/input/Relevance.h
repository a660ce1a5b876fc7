// Decides from their text which files can matter, so that the rest need not be parsed.
#pragma once

#include "input/Project.h"

namespace cllint::tool {

/// The source files that use OpenCL, those with a function that leads to such use, and those that
/// define what these functions call. Headers are left out unless they were named, and
/// excluded files unless the others reach OpenCL through them.
std::vector<size_t> relevantFiles(const Project &P);

} // namespace cllint::tool
