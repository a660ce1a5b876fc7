// Turns a root's drafts into findings: decides at which call each belongs, and tells its story.
#pragma once

#include "engine/Reporter.h"
#include "ir/Usage.h"

namespace cllint::engine {

/// True if the function, in which the trace ends, has that fault whoever calls it.
using OwnFaultTest = llvm::function_ref<bool(const ir::Function &, const Trace &)>;

void publish(const Reporter &Root, const ir::Usage &Uses, OwnFaultTest IsOwn,
             std::vector<Finding> &Into);

} // namespace cllint::engine
