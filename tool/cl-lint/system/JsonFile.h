// Reads the JSON files that users give.
#pragma once

#include "llvm/Support/JSON.h"

namespace cllint::tool {

/// Fails with the cause alone.
llvm::Expected<llvm::json::Value> readJson(llvm::StringRef Path, uint64_t Largest);

} // namespace cllint::tool
