// Choosing a device takes nested loops over all of them, and tells the caller little. Where many
// files share such code, a trial run shows whether following it from each would be in vain.
#pragma once

#include "interpreter/Root.h"

namespace cllint::interpreter {

/// The set-up functions that the roots of many files reach; a callee comes before its callers.
std::vector<uint32_t> sharedSetUp(const program::WholeProgram &Program);

/// Those of them that use up the budget of a set-up call, other than through one another; each
/// with the nodes of guards that it builds.
std::vector<std::pair<uint32_t, size_t>> tooCostly(llvm::ArrayRef<uint32_t> Shared,
                                                   const Setting &Given);

} // namespace cllint::interpreter
