// A template that nothing instantiates is checked through an instance for a made-up type.
#pragma once

#include "ir/IR.h"

namespace cllint::assumptions {

/// After linking: drops each such instance if another file has a real one, and gives the OpenCL
/// calls of the others an entry in `Module::Assumptions`.
void resolveTrialInstances(ir::Module &Program);

} // namespace cllint::assumptions
