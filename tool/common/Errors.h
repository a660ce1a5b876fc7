// Errors as the user reads them.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cllint::tool {

/// An error whose text is the one line that the user sees.
llvm::Error failure(const llvm::Twine &Cause);

/// "did you mean 'x'?" if one of the names is close to what was given, or else nothing.
std::string suggestion(llvm::StringRef Given, llvm::ArrayRef<llvm::StringRef> Names);

} // namespace cllint::tool
