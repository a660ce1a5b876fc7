#include "system/Git.h"

#include "common/Errors.h"
#include "common/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <array>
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
  const llvm::ErrorOr<std::string> Program = llvm::sys::findProgramByName("git");
  if (!Program)
    return failure("git is not installed");
  std::array<llvm::SmallString<128>, 3> Streams;
  std::array<llvm::FileRemover, 3> Removers;
  for (const auto &[Path, Remover] : llvm::zip_equal(Streams, Removers)) {
    if (const std::error_code Error = llvm::sys::fs::createTemporaryFile("cl-lint", "txt", Path))
      return failure("cannot make a temporary file: " + Error.message());
    Remover.setFile(Path);
  }
  if (const std::error_code Error = llvm::sys::writeFileWithEncoding(Streams[0], Input))
    return failure("cannot write a temporary file: " + Error.message());
  // A checkout's own configuration must not get to run a program.
  std::vector<llvm::StringRef> Command{
      "git", "-C", Folder, "--no-optional-locks", "-c", "core.fsmonitor=false"};
  llvm::append_range(Command, Arguments);
  const int Status =
      llvm::sys::ExecuteAndWait(*Program, Command, environmentFor(Folder),
                                {Streams[0].str(), Streams[1].str(), Streams[2].str()});
  const auto Said = llvm::MemoryBuffer::getFile(Streams[Status ? 2 : 1]);
  if (!Said)
    return failure("cannot read git's output: " + Said.getError().message());
  if (Status)
    return failure((*Said)->getBuffer().split('\n').first);
  return (*Said)->getBuffer().str();
}

} // namespace cllint::tool
