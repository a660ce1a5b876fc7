// Finds the configuration of each file: the nearest in or above its folder.
#pragma once

#include "common/Config.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace cllint::tool {

/// All paths are real.
class Configs {
public:
  /// Reads the nearest one for a folder that is to be linted.
  llvm::Error addFolder(llvm::StringRef Folder);
  /// Reads those between such a folder and a file below it, as far as they are not excluded.
  llvm::Error addFile(llvm::StringRef File);

  /// The nearest that has been read. A file outside those folders that has none gets the first's.
  const Config &of(llvm::StringRef File) const;
  /// True if any that has been read excludes the file, so a folder cannot take itself back in.
  bool excludes(llvm::StringRef File) const;
  /// By folder. The defaults are among them, for each folder to be linted that has no other.
  const std::map<std::string, Config, std::less<>> &all() const { return ByFolder; }

  /// Each .cl-lint.yml that is not read because a .cl-lint.yaml lies beside it.
  std::vector<std::string> Shadowed;

private:
  llvm::Error search(llvm::StringRef Folder);

  std::map<std::string, Config, std::less<>> ByFolder;
  llvm::StringSet<> Searched;
  std::string First;
};

bool isConfigName(llvm::StringRef Name);

} // namespace cllint::tool
