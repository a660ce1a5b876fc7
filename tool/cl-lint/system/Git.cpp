#include "system/Git.h"

#include "common/Paths.h"
#include "system/Programs.h"
#include "llvm/ADT/STLExtras.h"
#include <unistd.h>

namespace cllint::tool {
namespace {

/// A hook is given variables such as GIT_INDEX_FILE for the checkout that it runs in. In another
/// one, such as a submodule, they would show the wrong files.
std::vector<llvm::StringRef> environmentFor(llvm::StringRef Folder) {
  const bool IsOwn = projectRoot(Folder, true) == projectRoot(currentFolder(), true);
  std::vector<llvm::StringRef> Kept;
  for (char **Each = environ; *Each; ++Each)
    if (IsOwn || !llvm::is_contained({"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"},
                                     llvm::StringRef(*Each).split('=').first))
      Kept.emplace_back(*Each);
  return Kept;
}

} // namespace

llvm::Expected<std::string> git(llvm::StringRef Folder, llvm::ArrayRef<llvm::StringRef> Arguments,
                                llvm::StringRef Input) {
  // A checkout's own configuration must not get to run a program.
  std::vector<llvm::StringRef> Command{
      "git", "-C", Folder, "--no-optional-locks", "-c", "core.fsmonitor=false"};
  llvm::append_range(Command, Arguments);
  return runProgram(Command, Input, environmentFor(Folder));
}

} // namespace cllint::tool
