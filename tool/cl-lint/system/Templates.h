// Headers that a build would make from a template, such as config.h from config.h.in.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cllint::tool {

/// The names that the template of a header may have.
std::vector<std::string> templateNames(llvm::StringRef Header);
bool isHeaderTemplate(llvm::StringRef Path);

/// The header, line for line. An option is on if its macro is defined already, and a value that the
/// build would fill in becomes a name that nothing declares.
std::string fillTemplate(llvm::StringRef Text);

} // namespace cllint::tool
