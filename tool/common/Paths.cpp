#include "common/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {

const std::string &currentFolder() {
  static const std::string Here = [] {
    llvm::SmallString<256> Path;
    return llvm::sys::fs::real_path(".", Path) ? "" : Path.str().str();
  }();
  return Here;
}

std::string projectRoot(llvm::StringRef Path, bool IsFolder) {
  const llvm::StringRef Own = IsFolder ? Path : llvm::sys::path::parent_path(Path);
  for (llvm::StringRef Above = Own; !Above.empty(); Above = llvm::sys::path::parent_path(Above))
    if (llvm::sys::fs::exists(Above + "/.git"))
      return Above.str();
  return !IsFolder && Own.starts_with(currentFolder() + "/") ? currentFolder() : Own.str();
}

std::string displayPath(llvm::StringRef File) {
  File.consume_front(llvm::StringRef(currentFolder()).rtrim('/').str() + "/");
  // A CI service takes a line that starts with "::", after any blanks, for a command.
  return (File.ltrim().starts_with(":") ? "./" : "") + File.str();
}

void makeAbsolute(llvm::StringRef Folder, llvm::SmallVectorImpl<char> &Path) {
  if (llvm::sys::path::is_absolute(Path))
    return;
  llvm::SmallString<256> Whole(Folder);
  llvm::sys::path::append(Whole, Path);
  Path.assign(Whole);
}

bool isWithin(llvm::StringRef Path, llvm::StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) && (Path.empty() || Path.starts_with("/"));
}

} // namespace cllint::tool
