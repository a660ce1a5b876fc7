// What a name that nothing declares is taken for, when a header is missing.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cllint::assumptions {

/// An undeclared name in capitals is taken to be a macro. If it is given only numbers, as in
/// `INDEX(c)`, it is taken to call nothing, and so to leave OpenCL's objects alone.
inline bool isMacroName(llvm::StringRef Undeclared) {
  return !Undeclared.empty() && Undeclared == Undeclared.upper();
}

} // namespace cllint::assumptions
