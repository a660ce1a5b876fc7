// Parses the headers that several files open with only once. The parser reads them, and the process
// then forks for each file, so a copy has all of Clang's state and nothing is stored or loaded.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cllint::tool {

/// The values of macros, by name.
using Definitions = std::map<std::string, std::string>;
/// Stands for a value that each file gives in its own way. It is an error wherever the value would
/// matter: headers can only test that the macro is defined, quote it, or use it in a skipped body.
inline constexpr const char *OwnValue = "@";

/// What a file is held to, in a form that outlives the parse.
struct TakenAhead {
  /// The headers, each with its kind; and all that were included, each with its place among those.
  std::vector<std::pair<std::string, size_t>> Headers, Included;
  /// The hash of each name in them.
  std::vector<uint64_t> Names;
  /// The macros that were defined before them.
  Definitions Presumed;
};

void fields(auto &Each, TakenAhead &T) { Each(T.Headers, T.Included, T.Names, T.Presumed); }

struct SharedStart {
  Definitions Defined;
  llvm::ArrayRef<std::string> Headers;
  /// What a precompiled header has taken ahead.
  TakenAhead Before;
  /// Returns, once in each copy of the process, the file to go on with.
  std::function<std::string()> Branch;
};

/// Makes the preprocessor, whose main file is empty, define the macros, read the headers and then
/// branch. A copy ends without a result if the file would have meant anything else on its own. Once
/// it has branched, the result tells what was taken ahead, unless that leaves a macro pushed, which
/// a precompiled header forgets.
std::function<std::optional<TakenAhead>()> shareHeaders(clang::Preprocessor &PP, SharedStart With);

} // namespace cllint::tool
