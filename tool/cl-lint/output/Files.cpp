#include "output/Files.h"

#include "Options.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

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

llvm::Error replace(llvm::StringRef Given, llvm::StringRef Bytes) {
  fs::file_status Old;
  const bool Exists = !fs::status(Given, Old);
  if (Exists && !fs::is_regular_file(Old)) {
    std::error_code Error;
    llvm::raw_fd_ostream Device(Given, Error);
    return llvm::errorCodeToError(Error ? Error : finish(Device, Bytes));
  }
  if (Exists && !(Old.permissions() & fs::all_write))
    return failure("it is read-only");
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

} // namespace cllint::tool
