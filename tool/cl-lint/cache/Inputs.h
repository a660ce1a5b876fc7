// What a piece of work has asked of the disk. While the answers stay the same, so does its result.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace cllint::tool {

struct Input {
  enum Question : uint8_t { Kind, Contents, RealPath, Listing };
  Question Asked = Kind;
  /// Absolute.
  std::string Path;
  /// A hash that does not depend on where the project lies; 0 if there is no such file.
  uint64_t Answer = 0;
  auto operator<=>(const Input &) const = default;
};

void fields(auto &Each, Input &I) { Each(I.Asked, I.Path, I.Answer); }

uint64_t portableHash(llvm::StringRef Text, llvm::StringRef Root);

/// What the disk says now.
uint64_t answer(Input::Question Asked, llvm::StringRef Path, llvm::vfs::FileSystem &Disk,
                llvm::StringRef Root);

/// Passes every question on, and keeps it. Those about files that are missing count too: a header
/// that appears there would shadow the one that was used.
class InputLog final : public llvm::vfs::ProxyFileSystem {
public:
  InputLog(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk, llvm::StringRef Root,
           std::vector<Input> &Into)
      : ProxyFileSystem(std::move(Disk)), Root(Root), Log(Into) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return !!status(Path); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Path, std::error_code &Error) override;
  std::error_code getRealPath(const llvm::Twine &Path, llvm::SmallVectorImpl<char> &Real) override;

private:
  void note(Input::Question Asked, const llvm::Twine &Path, uint64_t Answer);

  const llvm::StringRef Root;
  std::vector<Input> &Log;
};

} // namespace cllint::tool
