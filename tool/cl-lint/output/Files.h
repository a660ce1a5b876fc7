// Writes files whole or not at all.
#pragma once

#include "llvm/Support/Error.h"

namespace cllint::tool {

/// Keeps the permissions of a file that exists, and writes through a symbolic link.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace cllint::tool
