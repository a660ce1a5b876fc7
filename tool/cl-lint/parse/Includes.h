// Finds headers that the include paths do not.
#pragma once

#include "input/Tree.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cllint::tool {

/// Folders that exist only in the file system below. A header that is looked for in one of them is
/// found in the project, or among the OpenCL headers, and served as a line that includes it.
namespace folders {
inline constexpr llvm::StringRef Root = "/.cl-lint";
/// With any suffix, an empty file.
inline constexpr llvm::StringRef Empty = "/.cl-lint/empty/.cl-lint";
/// A file of empty declarations.
inline constexpr llvm::StringRef Pause = "/.cl-lint/pause/.cl-lint.h";
/// For quoted includes, before the system's folders.
inline constexpr llvm::StringRef Quoted = "/.cl-lint/quoted";
/// For the project's own copy of the OpenCL headers, before the system's.
inline constexpr llvm::StringRef OpenCL = "/.cl-lint/opencl";
/// For anything, after all other folders.
inline constexpr llvm::StringRef Last = "/.cl-lint/last";
} // namespace folders

/// The disk, and those folders as one source file sees them.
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
  llvm::StringMap<std::optional<std::string>> Found;
  llvm::vfs::InMemoryFileSystem Served{/*UseNormalizedPaths=*/false};
};

} // namespace cllint::tool
