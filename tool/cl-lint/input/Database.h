// compile_commands.json.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cllint::tool {

class Database {
public:
  struct Entry {
    std::string Directory;
    /// The compiler's whole command line.
    std::vector<std::string> Command;
  };

  /// Looks in the folder, in the folders one and two levels below it, and then above it.
  static std::optional<std::string> locate(llvm::StringRef Folder, llvm::StringRef Root);
  /// Adds the entries of the file, or of the one in the folder. Fails unless one of them is for a
  /// file that exists within one of those folders.
  llvm::Error load(llvm::StringRef Path, llvm::ArrayRef<std::string> Within);
  const llvm::StringMap<Entry> &entries() const { return Entries; }
  /// The first entry for a file, given by its real path.
  const Entry *find(llvm::StringRef File) const;
  /// Gives a file's entry, if it has one, to another file too.
  void share(llvm::StringRef File, llvm::StringRef With);

  /// The files that were loaded.
  std::vector<std::string> Paths;

private:
  llvm::StringMap<Entry> Entries;
};

} // namespace cllint::tool
