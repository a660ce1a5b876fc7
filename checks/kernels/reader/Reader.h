// From OpenCL C to the facts about its kernels.
#pragma once

#include "kernels/Parser.h"

namespace cllint::kernels {

Unit parseKernels(const Request &Given, llvm::vfs::FileSystem &Disk, HeaderFinder FindHeader);

} // namespace cllint::kernels
