// Turns a root's drafts into findings: decides at which call each belongs, and orders its notes.
#pragma once

#include "program/Usage.h"
#include "report/Reporter.h"

namespace cllint::report {

/// True if the function, in which the stack ends, has that fault whoever calls it.
using OwnFaultTest = llvm::function_ref<bool(const ir::Function &, const FaultId &)>;

void publish(const Reporter &Root, const program::Usage &Uses, OwnFaultTest IsOwn,
             std::vector<Finding> &Into);

} // namespace cllint::report
