// The flags that a parse with errors shows to be missing.
#pragma once

#include "parse/Attempt.h"

namespace cllint::tool {

/// The attempt has read and lowered its file.
std::vector<std::string> findRemedies(const Attempt &Run, clang::CompilerInstance &Compiler);

} // namespace cllint::tool
