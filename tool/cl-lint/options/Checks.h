// Choosing, listing and explaining checks.
#pragma once

#include "common/Configs.h"
#include "opencl/EnabledCheck.h"
#include "options/Options.h"

namespace cllint::tool {

/// Each covers the files whose configuration wants it, so a check is there twice if only some want
/// it strict. They refer to the configurations.
llvm::Expected<std::vector<opencl::EnabledCheck>> chooseChecks(const Options &Given,
                                                               const Configs &Settings);
/// Lists every check, or with --checks those that will run, as the first PATH is configured.
llvm::Error listChecks(const Options &Given, llvm::raw_ostream &Out);
/// Empty if there is no such check.
llvm::StringRef pageOf(llvm::StringRef Name);
llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out);

} // namespace cllint::tool
