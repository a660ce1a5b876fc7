// The findings for the files that an editor has open, in the protocol's form.
#pragma once

#include "options/Options.h"
#include "llvm/Support/JSON.h"
#include <map>

namespace cllint::tool {

struct OpenFile {
  std::string Uri, Text;
  int64_t Version = 0;
};

/// By real path.
using OpenFiles = std::map<std::string, OpenFile>;

/// Lints the project with the editor's text. Gives an object with the diagnostics of each open
/// file under its URI, or a string that says what went wrong. A diagnostic's `data` is its fix, as
/// a code action.
llvm::json::Value findProblems(const Options &Given, const OpenFiles &Open);

} // namespace cllint::tool
