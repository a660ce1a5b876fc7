// Folders that exist only in the file system of parse/Includes.h. A header that is looked for in
// one of them is found in the project, or among the OpenCL headers, and served as a line that
// includes it.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cllint::tool::folders {

inline constexpr llvm::StringRef Root = "/.cl-lint";
/// With any suffix, an empty file.
inline constexpr llvm::StringRef Empty = "/.cl-lint/empty/.cl-lint";
/// A file of empty declarations.
inline constexpr llvm::StringRef Pause = "/.cl-lint/pause/.cl-lint.h";
/// What every file starts with, and what one gets that has lost the OpenCL header or the bindings.
inline constexpr llvm::StringRef StandIns = "/.cl-lint/own/stand-ins.h",
                                 Api = "/.cl-lint/own/api.h", Bindings = "/.cl-lint/own/api.hpp";
/// For quoted includes, before the system's folders.
inline constexpr llvm::StringRef Quoted = "/.cl-lint/quoted";
/// For the project's public headers and its copy of the OpenCL headers, before the system's.
inline constexpr llvm::StringRef First = "/.cl-lint/first";
/// For anything, after all other folders.
inline constexpr llvm::StringRef Last = "/.cl-lint/last";

} // namespace cllint::tool::folders
