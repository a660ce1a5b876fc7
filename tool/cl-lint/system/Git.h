// Runs git.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cllint::tool {

/// Gives the standard output, or the first line of the complaint. It writes nothing to the
/// checkout.
llvm::Expected<std::string> git(llvm::StringRef Folder, llvm::ArrayRef<llvm::StringRef> Arguments,
                                llvm::StringRef Input = "");

} // namespace cllint::tool
