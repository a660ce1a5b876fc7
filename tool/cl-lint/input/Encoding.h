// Reads text as people save it.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace cllint::tool {

/// Larger source files are refused.
inline constexpr uint64_t LargestSource = uint64_t{32} << 20;

/// The text as Clang needs it: UTF-16 becomes UTF-8, a byte order mark goes, and so does the
/// backslash that a double-byte character can end in. Nothing if it is fine as it is.
std::optional<std::string> normalizeText(llvm::StringRef Bytes);

/// The disk, with `normalizeText` applied to every file. It has a working folder of its own.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> textFileSystem();

/// A file whose contents have been read already.
std::unique_ptr<llvm::vfs::File> loadedFile(const llvm::vfs::Status &Status,
                                            std::unique_ptr<llvm::MemoryBuffer> Text);

struct Revision;
/// While one lives, the file systems that are made show a git revision in place of the working
/// tree.
class ScopedRevision {
public:
  explicit ScopedRevision(const Revision &Old);
  ScopedRevision(const ScopedRevision &) = delete;
  ~ScopedRevision();
};

/// Fails with the cause alone, such as "No such file or directory".
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readText(llvm::StringRef Path,
                                                             uint64_t Largest = LargestSource);
/// The same for JSON and YAML, which must be Unicode.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readUnicode(llvm::StringRef Path,
                                                                uint64_t Largest);

} // namespace cllint::tool
