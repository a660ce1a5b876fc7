// compile_commands.json, and compile_flags.txt.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <map>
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
  /// Adds the entries of the file, or of the one in the folder. If none is for a file within the
  /// roots, they are taken to be for a copy of one. Fails if they are not, unless the database
  /// `MayBeWider` and has some file that exists.
  llvm::Error load(llvm::StringRef Path, llvm::ArrayRef<std::string> Roots, bool MayBeWider);
  /// By real path.
  const llvm::StringMap<std::vector<Entry>> &entries() const { return Entries; }
  /// By the folder that they are for, the flags of each compile_flags.txt.
  const std::map<std::string, Entry> &commonFlags() const { return Common; }
  /// The file's own entries, or else the flags for its folder.
  llvm::ArrayRef<Entry> find(llvm::StringRef File) const;
  /// Gives a file's entries, if it has any, to another file too.
  void share(llvm::StringRef File, llvm::StringRef With);

  /// The files that were loaded.
  std::vector<std::string> Paths;

private:
  llvm::Error loadCommands(const std::string &Path, llvm::ArrayRef<std::string> Roots,
                           bool MayBeWider);
  llvm::Error loadFlags(const std::string &Path, llvm::ArrayRef<std::string> Roots);

  llvm::StringMap<std::vector<Entry>> Entries;
  std::map<std::string, Entry> Common;
};

} // namespace cllint::tool
