// Keeps a report from being written over an input.
#pragma once

#include "options/Options.h"

namespace cllint::tool {

/// Fails if an option would write a report over one of these files, or over a file whose name says
/// that it is source or settings.
llvm::Error refuseOverwrites(const Options &Given, llvm::ArrayRef<std::string> Inputs);

} // namespace cllint::tool
