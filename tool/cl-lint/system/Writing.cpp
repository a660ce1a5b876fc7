#include "system/Writing.h"

#include "common/Errors.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <fcntl.h>
#include <unistd.h>

namespace cllint::tool {
namespace {

namespace fs = llvm::sys::fs;

std::error_code finish(llvm::raw_fd_ostream &Out, llvm::StringRef Bytes) {
  Out << Bytes;
  Out.flush();
  const std::error_code Error = Out.error();
  Out.clear_error();
  return Error;
}

/// A new file would leave the other names with the old contents. The room is claimed first, so that
/// a full disk stops the write before it has changed anything.
std::error_code overwrite(llvm::StringRef Path, llvm::StringRef Bytes) {
  int Descriptor = -1;
  if (const std::error_code Error = fs::openFileForWrite(Path, Descriptor, fs::CD_OpenExisting))
    return Error;
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  if (const int Error = Bytes.empty() ? 0 : posix_fallocate(Descriptor, 0, Bytes.size()))
    return {Error, std::generic_category()};
  const std::error_code Error = finish(Out, Bytes);
  return Error ? Error : fs::resize_file(Descriptor, Bytes.size());
}

llvm::Error replace(llvm::StringRef Given, llvm::StringRef Bytes) {
  if (const std::optional<int> Log = descriptorFor(Given)) {
    llvm::raw_fd_ostream Out(*Log, /*shouldClose=*/false);
    return llvm::errorCodeToError(finish(Out, Bytes));
  }
  fs::file_status Old;
  const bool Exists = !fs::status(Given, Old);
  if (Exists && !fs::is_regular_file(Old)) {
    std::error_code Error;
    llvm::raw_fd_ostream Device(Given, Error);
    return llvm::errorCodeToError(Error ? Error : finish(Device, Bytes));
  }
  if (Exists && !(Old.permissions() & fs::all_write))
    return failure("it is read-only");
  if (Exists && Old.getLinkCount() > 1)
    return llvm::errorCodeToError(overwrite(Given, Bytes));
  llvm::SmallString<256> Path;
  if (fs::real_path(Given, Path))
    Path = Given;
  llvm::Expected<fs::TempFile> New = fs::TempFile::create(Path + ".%%%%%%.tmp");
  if (!New)
    return New.takeError();
  llvm::raw_fd_ostream Out(New->FD, /*shouldClose=*/false);
  std::error_code Error = finish(Out, Bytes);
  if (!Error && Exists) {
    // Only root may give a file away, and only root has a need to.
    std::ignore = fs::changeFileOwnership(New->FD, Old.getUser(), Old.getGroup());
    Error = fs::setPermissions(New->FD, Old.permissions());
  }
  return Error ? joinErrors(llvm::errorCodeToError(Error), New->discard()) : New->keep(Path);
}

} // namespace

llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes) {
  if (llvm::Error Unwritten = replace(Path, Bytes))
    return failure("cannot write '" + Path + "': " + toString(std::move(Unwritten)));
  return llvm::Error::success();
}

std::optional<int> descriptorFor(llvm::StringRef Path) {
  // A device such as /dev/null may be a stream without being meant as that stream.
  if (Path.empty() || fs::get_file_type(Path) == fs::file_type::character_file)
    return std::nullopt;
  std::error_code Error;
  for (fs::directory_iterator At("/proc/self/fd", Error, false), End; !Error && At != End;
       At.increment(Error))
    if (int Descriptor = 0; !llvm::sys::path::filename(At->path()).getAsInteger(10, Descriptor) &&
                            (Descriptor == STDOUT_FILENO || Descriptor == STDERR_FILENO ||
                             fcntl(Descriptor, F_GETFL) & O_APPEND) &&
                            fs::equivalent(Path, At->path()))
      return Descriptor;
  return std::nullopt;
}

} // namespace cllint::tool
