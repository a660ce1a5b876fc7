// Parses the headers that several files open with only once. The parser reads them, and the process
// then forks for each file, so a copy has all of Clang's state and nothing is stored or loaded.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cllint::tool {

/// What a file is held to, in a form that outlives the parse.
struct TakenAhead {
  /// The headers, each with its kind; and all that were included, each with its place among those.
  std::vector<std::pair<std::string, size_t>> Headers, Included;
  /// The hash of each name in them.
  std::vector<uint64_t> Names;
};

void fields(auto &Each, TakenAhead &T) { Each(T.Headers, T.Included, T.Names); }

/// Makes the preprocessor, whose main file is empty, read the headers and then call `Branch`. That
/// returns, once in each copy of the process, the file to go on with. A copy ends without a result
/// if the file would have meant anything else on its own. `Before` is what a precompiled header has
/// taken ahead; the result tells the same of this parse, once it has branched, unless it leaves a
/// macro pushed, which a precompiled header forgets.
std::function<std::optional<TakenAhead>()> shareHeaders(clang::Preprocessor &PP,
                                                        llvm::ArrayRef<std::string> Headers,
                                                        const TakenAhead &Before,
                                                        std::function<std::string()> Branch);

} // namespace cllint::tool
