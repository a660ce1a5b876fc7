// The headers that are installed on this machine.
#pragma once

#include "llvm/ADT/StringMap.h"
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cllint::tool {

class InstalledHeaders {
public:
  /// `Folders` are those that the flags add.
  explicit InstalledHeaders(std::vector<std::string> Folders);

  /// Looks where the compiler does, and then asks pkg-config. Empty if it is nowhere.
  std::string find(llvm::StringRef Name);
  /// True for the header of a library that calls OpenCL, such as Boost.Compute.
  bool wrapsOpenCL(llvm::StringRef Name);
  /// The include paths of the packages that pkg-config had to find, with those that they need.
  std::vector<std::string> packageFolders() const;

private:
  std::string findPackaged(llvm::StringRef Name);

  std::vector<std::string> Usual;
  /// By package, its own include paths.
  std::optional<std::vector<std::pair<std::string, std::vector<std::string>>>> Packages;
  std::set<std::string> Needed;
  llvm::StringMap<std::string> Paths;
  llvm::StringMap<bool> Wrappers;
};

} // namespace cllint::tool
