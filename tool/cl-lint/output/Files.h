// Writes files whole or not at all, and never over an input.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cllint::tool {

struct Options;

/// Keeps the permissions and the hard links of a file that exists, and writes through a symbolic
/// link.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

/// The descriptor by which this process already writes to the file, as a log that it must add to.
std::optional<int> descriptorFor(llvm::StringRef Path);

/// Fails if an option would write a report over one of these files, or over a file whose name says
/// that it is source or settings.
llvm::Error refuseOverwrites(const Options &Given, llvm::ArrayRef<std::string> Inputs);

} // namespace cllint::tool
