// Code that is not seen, and is given the name of a kernel file and one other name, is taken to
// make that kernel from that file.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cllint::assumptions {

/// Indexes into the call's strings.
struct LoadedKernel {
  size_t File, Name;
};

/// `Strings` has the known strings among a call's arguments.
std::optional<LoadedKernel> kernelLoadedWith(llvm::ArrayRef<llvm::StringRef> Strings);

} // namespace cllint::assumptions
