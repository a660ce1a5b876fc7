// Decides which findings a run reports: those that no comment, baseline or revision accounts for.
#pragma once

#include "Lint.h"
#include "output/Report.h"

namespace cllint::tool {

/// Lints the project. With --write-baseline, that file takes every finding and none is reported.
llvm::Expected<Report> runGate(const Project &P, const Options &Given,
                               llvm::ArrayRef<engine::EnabledCheck> Checks, Sources &Text);

} // namespace cllint::tool
