// Runs other programs.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cllint::tool {

/// Gives the standard output, or the first line of the complaint.
llvm::Expected<std::string>
runProgram(llvm::ArrayRef<llvm::StringRef> Command, llvm::StringRef Input = "",
           std::optional<llvm::ArrayRef<llvm::StringRef>> Environment = std::nullopt);

} // namespace cllint::tool
