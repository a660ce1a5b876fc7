// Runs Clang on one file.
#pragma once

#include "input/Jobs.h"

namespace cllint::tool {

/// Fails with the first error of the compiler.
llvm::Expected<ir::Module> parse(const Job &ToDo);

} // namespace cllint::tool
