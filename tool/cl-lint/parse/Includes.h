// Finds headers that the include paths do not.
#pragma once

#include "system/Tree.h"
#include "system/VirtualFolders.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cllint::tool {

/// The disk, and the virtual folders as one source file sees them.
class HeaderSearch final : public llvm::vfs::ProxyFileSystem {
public:
  HeaderSearch(const HeaderIndex &Headers, llvm::StringRef MainFile);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Given) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Given) override;

  /// Goes on for another source file. False if that would have found other headers so far.
  bool changeTo(llvm::StringRef Other);

private:
  bool serve(llvm::StringRef Path);
  std::optional<std::string> inProject(llvm::StringRef Spelled);
  std::optional<std::string> contents(llvm::StringRef Path);

  const HeaderIndex &Headers;
  std::string MainFile;
  llvm::StringMap<std::optional<std::string>> Found, Templates;
  llvm::vfs::InMemoryFileSystem Served{/*UseNormalizedPaths=*/false};
};

} // namespace cllint::tool
