// The files of a project.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cllint::tool {

enum class FileKind : uint8_t { Other, C, Cxx, Header };
FileKind kindOfFile(llvm::StringRef Path);

struct Listing {
  /// Real paths, sorted.
  std::vector<std::string> Files;
  /// Each folder that could not be read, and why.
  std::vector<std::pair<std::string, std::string>> Unreadable;
};

/// The sources and headers below a folder, without hidden folders, build folders and what git
/// ignores.
Listing listSources(llvm::StringRef Folder);

/// The checkout that holds a path; failing that, the current folder or the path's own.
std::string projectRoot(llvm::StringRef Path, bool IsFolder);

/// Finds a project's headers without its include paths.
class HeaderIndex {
public:
  explicit HeaderIndex(std::vector<std::string> Roots) : Roots(std::move(Roots)) {}

  /// Reads the folders, which otherwise happens at the first `find`.
  void prepare() const;
  /// The file whose path ends in `Spelled` and is nearest to `From`. Backslashes and the case of
  /// letters do not matter.
  std::optional<std::string> find(llvm::StringRef Spelled, llvm::StringRef From) const;
  void change(const std::string &File, bool Exists);
  /// The files whose paths pass the test, sorted.
  std::vector<std::string> all(llvm::function_ref<bool(llvm::StringRef)> Test) const;

private:
  std::vector<std::string> Roots;
  /// By file name, in lower case.
  mutable std::optional<llvm::StringMap<std::vector<std::string>>> Files;
};

/// Puts the folder in front of a relative path.
void makeAbsolute(llvm::StringRef Folder, llvm::SmallVectorImpl<char> &Path);

} // namespace cllint::tool
