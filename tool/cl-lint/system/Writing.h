// Writes files whole or not at all.
#pragma once

#include "llvm/Support/Error.h"
#include <optional>

namespace cllint::tool {

/// Keeps the permissions and the hard links of a file that exists, and writes through a symbolic
/// link.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

/// The descriptor by which this process already writes to the file, as a log that it must add to.
std::optional<int> descriptorFor(llvm::StringRef Path);

} // namespace cllint::tool
