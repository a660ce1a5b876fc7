// The two parts of the table that `functions()` gives.
#pragma once

#include "api/Api.h"

namespace cllint::api {

llvm::ArrayRef<Function> coreFunctions();
llvm::ArrayRef<Function> extensionFunctions();

} // namespace cllint::api
