// Turns a root's drafts into findings: decides at which call each belongs, and orders its notes.
#pragma once

#include "program/Usage.h"
#include "report/Reporter.h"

namespace cllint::report {

/// True if the function, in which the stack ends, has that fault whoever calls it.
using OwnFaultTest = llvm::function_ref<bool(const ir::Function &, const FaultId &)>;

/// Nothing if the configuration wants no finding in that file.
std::optional<Finding> publish(const Reporter &Root, const Draft &D, const program::Usage &Uses,
                               OwnFaultTest IsOwn);

} // namespace cllint::report
