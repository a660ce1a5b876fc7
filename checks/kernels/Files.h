// The files that may hold a project's kernels.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>
#include <vector>

namespace cllint::kernels {

/// True for the extensions that OpenCL C goes by.
bool isKernelFile(llvm::StringRef Path);
/// Calls `Each` with the name of every function in the text that returns `void`.
void forEachProcedure(llvm::StringRef Text, llvm::function_ref<void(llvm::StringRef)> Each);

class Files {
public:
  /// Real paths. `Preferred` are the folders that the configuration names.
  explicit Files(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                 std::vector<std::string> Kernels = {}, std::vector<std::string> Headers = {},
                 std::vector<std::string> Preferred = {});

  /// Reads the kernel files, which otherwise happens at the first `defining`.
  void prepare() const;
  /// The kernel files that may define the name.
  llvm::ArrayRef<std::string> defining(llvm::StringRef Name) const;
  /// The files that a path may mean when the code in `Host` opens it: the nearest that end in it.
  std::vector<std::string> named(llvm::StringRef Path, llvm::StringRef Host) const;
  /// The greater, the nearer.
  size_t nearness(llvm::StringRef File, llvm::StringRef Host) const;

  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk;

private:
  std::vector<std::string> Kernels, Preferred;
  /// Kernel files and headers, by their last component.
  llvm::StringMap<std::vector<std::string>> ByName;
  mutable std::optional<llvm::StringMap<std::vector<std::string>>> ByKernel;
};

} // namespace cllint::kernels
