// Finds headers that the include paths do not.
#pragma once

#include "input/Tree.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cllint::tool {

/// Folders that exist only in the file system below. A header that is looked for in one of them is
/// found in the project, or among the OpenCL headers, and served as a line that includes it.
namespace folders {
/// For quoted includes, before the system's folders.
inline constexpr llvm::StringRef Quoted = "/.cl-lint/quoted";
/// For the project's own copy of the OpenCL headers, before the system's.
inline constexpr llvm::StringRef OpenCL = "/.cl-lint/opencl";
/// For anything, after all other folders.
inline constexpr llvm::StringRef Last = "/.cl-lint/last";
} // namespace folders

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> withHeaderSearch(const HeaderIndex &Headers,
                                                                 llvm::StringRef MainFile);

} // namespace cllint::tool
