// Holds a run's findings against earlier ones, with the source at hand to tell an edit from a new
// fault.
#pragma once

#include "output/Report.h"

namespace cllint::tool {

/// One for each finding, and for each call of one about unchecked code.
std::vector<Identity> identities(const Report &Of);

/// `IsKnown` is by finding. One about unchecked code is known if all its calls are.
Matching compare(const Report &Today, llvm::ArrayRef<Identity> Earlier, Sources &Text);

} // namespace cllint::tool
