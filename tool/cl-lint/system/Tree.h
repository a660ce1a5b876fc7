// The files of a project.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cllint::tool {

/// A fragment is a file of any other suffix that a source includes.
enum class FileKind : uint8_t { Other, C, Cxx, Header, Fragment };
FileKind kindOfFile(llvm::StringRef Path);

/// The languages that extend C or C++. A file with such a suffix may also be something unrelated.
enum class Dialect : uint8_t { None, Cuda, ObjectiveC, Module };
Dialect dialectOfFile(llvm::StringRef Path);

/// True for the headers of C and POSIX that a build's configuration often tests for.
bool isCommonHeader(llvm::StringRef Name);

struct Listing {
  /// Real paths, sorted.
  std::vector<std::string> Files;
  /// Each folder that could not be read, and why.
  std::vector<std::pair<std::string, std::string>> Unreadable;
  /// The hidden folders and build folders.
  std::vector<std::string> PassedOver;
};

/// The sources and headers below a folder: all that git tracks, and the others but for those in
/// hidden folders, in build folders or ignored by git.
Listing listSources(llvm::StringRef Folder);

/// Finds a project's headers without its include paths.
class HeaderIndex {
public:
  explicit HeaderIndex(std::vector<std::string> Roots) : Roots(std::move(Roots)) {}

  /// Reads the folders, which otherwise happens at the first `find`.
  void prepare() const;
  /// The file whose path ends in `Spelled` and is nearest to `From`. Backslashes and the case of
  /// letters do not matter.
  std::optional<std::string> find(llvm::StringRef Spelled, llvm::StringRef From) const;
  /// The same for the template that a build would make the header from.
  std::optional<std::string> findTemplate(llvm::StringRef Spelled, llvm::StringRef From) const;
  /// True for a name such as "lib/a.h" if the project has "include/lib/a.h" at its top. An
  /// installed copy of the project is not what its user means to check.
  bool publishes(llvm::StringRef Spelled) const;
  void change(const std::string &File, bool Exists);
  /// The files whose paths pass the test, sorted.
  std::vector<std::string> all(llvm::function_ref<bool(llvm::StringRef)> Test) const;

private:
  std::vector<std::string> Roots;
  /// By file name, in lower case; sorted.
  mutable std::optional<llvm::StringMap<std::vector<std::string>>> Files;
  /// The files that end in a spelling, sorted; and the best of each stretch of them.
  struct Matches {
    std::vector<std::string> Paths;
    std::map<std::pair<size_t, size_t>, size_t> Best;
  };
  mutable llvm::StringMap<Matches> BySpelling;
};

} // namespace cllint::tool
