// Small questions about paths.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace cllint::tool {

/// Its real path; empty if it is gone.
const std::string &currentFolder();
/// The checkout that holds a path; failing that, the current folder or the path's own.
std::string projectRoot(llvm::StringRef Path, bool IsFolder);
/// Relative to the current folder if the file is below it.
std::string displayPath(llvm::StringRef File);
/// Puts the folder in front of a relative path.
void makeAbsolute(llvm::StringRef Folder, llvm::SmallVectorImpl<char> &Path);
/// True for the folder itself, and for all below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

} // namespace cllint::tool
