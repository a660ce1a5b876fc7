// A family's headers as a precompiled header, for a later run in which one of its files has changed
// and no other is there to share their parse with.
#pragma once

#include "parse/Record.h"
#include "parse/Sharing.h"
#include "support/Archive.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cllint::tool {

struct Precompiled {
  TakenAhead Taken;
  FilesRead Read;
  Blob Tree;

  /// The disk, with the tree as a file on it.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  over(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk) const;
};

void fields(auto &Each, Precompiled &P) { Each(P.Taken, P.Read, P.Tree); }

/// False if a file was converted from another encoding, since a tree knows its files by their
/// sizes.
bool canWriteTree(clang::CompilerInstance &Compiler);

/// All that the compiler has parsed. It must be between two declarations: at the end of the input
/// it would instantiate templates, which a file's own declarations may yet bear on.
Blob writeTree(clang::CompilerInstance &Compiler);

/// Makes a compiler that has not started begin with the tree on its disk.
void startFromTree(clang::CompilerInstance &Compiler);

} // namespace cllint::tool
