// Choosing, listing and explaining checks.
#pragma once

#include "Options.h"

namespace cllint::tool {

llvm::Expected<std::vector<engine::EnabledCheck>> chooseChecks(const Options &Given);
/// Lists every check, or with `OnlyChosen` those that will run.
void listChecks(llvm::ArrayRef<engine::EnabledCheck> Chosen, bool OnlyChosen,
                llvm::raw_ostream &Out);
llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out);

} // namespace cllint::tool
