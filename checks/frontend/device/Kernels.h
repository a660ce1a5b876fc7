// From OpenCL C to the facts about its kernels.
#pragma once

#include "kernels/Parser.h"

namespace cllint::frontend {

kernels::Unit parseKernels(const kernels::Request &Given, llvm::vfs::FileSystem &Disk,
                           kernels::HeaderFinder FindHeader);

} // namespace cllint::frontend
