// Holds the findings of a run against those of cl-lint.
#pragma once

#include "launcher/Run.h"

namespace run::launcher {

std::vector<StaticFinding> readReport(const std::string &Path);

/// Marks the static findings that Seen confirms. False if there are none.
bool confirm(std::vector<StaticFinding> &All, const Finding &Seen);

} // namespace run::launcher
