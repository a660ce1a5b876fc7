// Applies the findings' fixes, or exports them.
#pragma once

#include "gate/Gate.h"

namespace cllint::tool {

struct Fixed {
  /// Of the files as they now are, with all findings; nothing if they have to be linted again.
  std::optional<Report> Left;
  size_t Edits = 0;
  /// The files whose fixes were not made, and why.
  std::map<std::string, std::string> Withdrawn;
};

/// Tries the fixes in memory, and writes the files that they do no harm. `Before` has all findings.
llvm::Expected<Fixed> applyFixes(const Project &P, Gate &Judge, const Report &Before);

/// The YAML that clang-apply-replacements reads.
std::string exportedFixes(const Report &All);

} // namespace cllint::tool
