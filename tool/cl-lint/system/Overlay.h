// Changes to the working tree that exist only in memory: a git revision, or fixes on trial.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cllint::tool {

/// Each path is real up to its last name.
class Overlay {
public:
  void write(const std::string &Path, llvm::StringRef Bytes);
  void link(const std::string &Path, llvm::StringRef Target);
  /// Does nothing to a path that has been written or linked.
  void remove(const std::string &Path) { Changed.try_emplace(Path, false); }

  /// The paths that differ, and whether each is a regular file.
  const std::map<std::string, bool> &changed() const { return Changed; }
  /// The disk with these changes. The overlay has to outlive it.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  over(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk) const;

private:
  class View;
  std::map<std::string, bool> Changed;
  std::map<std::string, std::string> Links;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Stored =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
};

} // namespace cllint::tool
