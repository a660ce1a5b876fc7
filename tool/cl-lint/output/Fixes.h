// Applies the findings' fixes, or exports them.
#pragma once

#include "output/Report.h"

namespace cllint::tool {

/// Gives the number of edits made. Of two that overlap, the later is left for another round.
llvm::Expected<size_t> applyFixes(const Report &All);
/// The YAML that clang-apply-replacements reads.
std::string exportedFixes(const Report &All);

} // namespace cllint::tool
