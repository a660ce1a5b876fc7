// The file of the findings that a project has accepted for now.
#pragma once

#include "lint/Identity.h"
#include "llvm/Support/Error.h"

namespace cllint::tool {

/// An entry for unchecked code gives one for each of its calls.
llvm::Expected<std::vector<Identity>> readBaseline(llvm::StringRef Path);
/// Sorted, with a line for each finding.
std::string baselineText(std::vector<Identity> Findings);

} // namespace cllint::tool
