// Parses the headers that several files open with only once. The parser reads them, and the process
// then forks for each file, so a copy has all of Clang's state and nothing is stored or loaded.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cllint::tool {

/// Makes the preprocessor, whose main file is empty, read the headers and then call `Branch`. That
/// returns, once in each copy of the process, the file to go on with. A copy ends without a result
/// if the file would have meant anything else on its own.
void shareHeaders(clang::Preprocessor &PP, llvm::ArrayRef<std::string> Headers,
                  llvm::function_ref<std::string()> Branch);

} // namespace cllint::tool
