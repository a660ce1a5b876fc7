// Choosing, listing and explaining checks.
#pragma once

#include "Options.h"
#include "input/Config.h"

namespace cllint::tool {

llvm::Expected<std::vector<engine::EnabledCheck>> chooseChecks(const Options &Given,
                                                               const Config &Settings);
/// Lists every check, or with `OnlyChosen` those that will run.
void listChecks(llvm::ArrayRef<engine::EnabledCheck> Chosen, bool OnlyChosen,
                llvm::raw_ostream &Out);
/// Empty if there is no such check.
llvm::StringRef pageOf(llvm::StringRef Name);
llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out);

} // namespace cllint::tool
