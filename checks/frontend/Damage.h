// What Clang could not parse may have been anything: a release, an unmap, a return.
#pragma once

#include "ir/IR.h"

namespace cllint::frontend {

/// Makes all that the function can reach unknown, in the statements on both sides of each line.
void blurAround(ir::Function &F, llvm::ArrayRef<uint32_t> Lines);

} // namespace cllint::frontend
