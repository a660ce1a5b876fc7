// A vendor may document an idiom that the specification does not allow.
#pragma once

#include "ir/IR.h"

namespace cllint::assumptions {

/// True if the code's strings show that it is written for Xilinx's runtime: they name that
/// platform, or its kind of binary.
bool targetsXilinx(const ir::Module &M);

/// True for a name in OpenCL C that a device's compiler may know, although Clang does not.
bool mayBeVendors(llvm::StringRef Name);

/// True if a source has a sign of syntax that only one vendor's compiler takes.
bool usesVendorSyntax(llvm::StringRef Source);

/// True if a build has an option such as `-include`, which may change what its source means.
bool hasVendorOption(llvm::StringRef Options);

} // namespace cllint::assumptions
