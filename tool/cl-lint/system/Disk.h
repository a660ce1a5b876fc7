// The project's files as the analysis reads them.
#pragma once

#include "system/Overlay.h"

namespace cllint::tool {

/// The disk, with `normalizeText` applied to every file and `fillTemplate` to those it is for. It
/// has a working folder of its own.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> textFileSystem();

/// A source file from that disk. Fails with the cause alone.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readText(llvm::StringRef Path);

/// A file whose contents have been read already.
std::unique_ptr<llvm::vfs::File> loadedFile(const llvm::vfs::Status &Status,
                                            std::unique_ptr<llvm::MemoryBuffer> Text);

/// While one lives, the file systems that are made show its overlay, and no other.
class ScopedOverlay {
public:
  explicit ScopedOverlay(const Overlay &Changes);
  ScopedOverlay(const ScopedOverlay &) = delete;
  ~ScopedOverlay();

private:
  const Overlay *const Outer;
};

} // namespace cllint::tool
