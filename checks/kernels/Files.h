// The files that may hold a project's kernels.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cllint::kernels {

/// True for the extensions that OpenCL C goes by.
bool isKernelFile(llvm::StringRef Path);
/// Calls `Each` with the name of every function in the text that returns `void`.
void forEachProcedure(llvm::StringRef Text, llvm::function_ref<void(llvm::StringRef)> Each);

/// What a configuration says of kernels.
struct Settings {
  /// The real paths of the folders to prefer.
  std::vector<std::string> Folders;
  /// For the programs whose own build options are not all known.
  std::string Options;
};
/// Gives those for a host file.
using SettingsFinder = std::function<const Settings &(llvm::StringRef)>;

void fields(auto &Each, Settings &S) { Each(S.Folders, S.Options); }

class Files {
public:
  /// The paths are real ones. `Switched` names the macros that were changed to reach a branch of
  /// the host.
  Files(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk, SettingsFinder SettingsFor,
        std::vector<std::string> Kernels = {}, std::vector<std::string> Headers = {},
        std::vector<std::string> Switched = {});

  /// Reads the kernel files, which otherwise happens at the first `defining`.
  void prepare() const;
  /// The kernel files that may define the name.
  llvm::ArrayRef<std::string> defining(llvm::StringRef Name) const;
  /// All the names that those files seem to define.
  std::vector<llvm::StringRef> names() const;
  /// The switched macros that a kernel file names too. A header that both sides include may be
  /// where the project sets them.
  const std::set<std::string> &sharedSwitches() const;
  /// The files that a path may mean when the code in `Host` opens it: the nearest that end in it.
  std::vector<std::string> named(llvm::StringRef Path, llvm::StringRef Host) const;
  /// The greater, the nearer.
  size_t nearness(llvm::StringRef File, llvm::StringRef Host) const;

  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk;
  const SettingsFinder SettingsFor;

private:
  std::vector<std::string> Kernels, Switched;
  mutable std::set<std::string> Shared;
  /// Kernel files and headers, by their last component.
  llvm::StringMap<std::vector<std::string>> ByName;
  mutable std::optional<llvm::StringMap<std::vector<std::string>>> ByKernel;
};

} // namespace cllint::kernels
