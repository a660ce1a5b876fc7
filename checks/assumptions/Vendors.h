// A vendor may document an idiom that the specification does not allow.
#pragma once

#include "ir/IR.h"

namespace cllint::assumptions {

/// True if the code's strings show that it is written for Xilinx's runtime: they name that
/// platform, or its kind of binary.
bool targetsXilinx(const ir::Module &M);

} // namespace cllint::assumptions
