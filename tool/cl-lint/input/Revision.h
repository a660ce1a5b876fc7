// The project as a git revision has it, laid over the working tree in memory. Ignored files, such
// as generated headers and the build's database, stay in sight, and nothing on the disk is touched.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cllint::tool {

struct Revision {
  static llvm::Expected<Revision> read(llvm::StringRef Root, llvm::StringRef Name);

  /// The disk as the revision would have it. The revision has to outlive it.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  over(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk) const;

  /// By real path, the files that differ, and whether the revision has each.
  std::map<std::string, bool> Files;
  /// What it has in them.
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Stored =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
};

} // namespace cllint::tool
