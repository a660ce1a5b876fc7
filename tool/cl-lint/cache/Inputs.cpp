#include "cache/Inputs.h"

#include "support/Portable.h"
#include "system/Disk.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace cllint::tool {

namespace vfs = llvm::vfs;

uint64_t portableHash(llvm::StringRef Text, llvm::StringRef Root) {
  const std::optional<std::string> Marked = markRoot(Text, Root);
  return llvm::xxh3_64bits(Marked ? *Marked : Text);
}

uint64_t answer(Input::Question Asked, llvm::StringRef Path, vfs::FileSystem &Disk,
                llvm::StringRef Root) {
  std::vector<Input> Said;
  InputLog Asking(&Disk, Root, Said);
  llvm::SmallString<256> Real;
  std::error_code Error;
  switch (Asked) {
  case Input::Kind:
    std::ignore = Asking.status(Path);
    break;
  case Input::Contents:
    std::ignore = Asking.openFileForRead(Path);
    break;
  case Input::RealPath:
    std::ignore = Asking.getRealPath(Path, Real);
    break;
  case Input::Listing:
    Asking.dir_begin(Path, Error);
  }
  return Said.empty() ? 0 : Said.back().Answer;
}

void InputLog::note(Input::Question Asked, const llvm::Twine &Path, uint64_t Answer) {
  llvm::SmallString<256> Whole;
  Path.toVector(Whole);
  std::ignore = makeAbsolute(Whole);
  Log.push_back({Asked, Whole.str().str(), Answer});
}

llvm::ErrorOr<vfs::Status> InputLog::status(const llvm::Twine &Path) {
  llvm::ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  note(Input::Kind, Path, Found ? 1 + static_cast<uint64_t>(Found->getType()) : 0);
  return Found;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>> InputLog::openFileForRead(const llvm::Twine &Path) {
  const auto Opened = ProxyFileSystem::openFileForRead(Path);
  const llvm::ErrorOr<vfs::Status> Status = Opened ? (*Opened)->status() : Opened.getError();
  auto Text = Status ? (*Opened)->getBuffer(Path) : Status.getError();
  note(Input::Contents, Path, Text ? portableHash((*Text)->getBuffer(), Root) : 0);
  if (!Text)
    return Text.getError();
  return loadedFile(*Status, std::move(*Text));
}

vfs::directory_iterator InputLog::dir_begin(const llvm::Twine &Path, std::error_code &Error) {
  // A sum, since the order of the entries means nothing.
  uint64_t Names = 0;
  for (vfs::directory_iterator At = ProxyFileSystem::dir_begin(Path, Error), End;
       !Error && At != End; At.increment(Error))
    Names += llvm::xxh3_64bits(llvm::sys::path::filename(At->path()));
  note(Input::Listing, Path, Names);
  return ProxyFileSystem::dir_begin(Path, Error);
}

std::error_code InputLog::getRealPath(const llvm::Twine &Path, llvm::SmallVectorImpl<char> &Real) {
  const std::error_code Error = ProxyFileSystem::getRealPath(Path, Real);
  note(Input::RealPath, Path, Error ? 0 : portableHash({Real.data(), Real.size()}, Root));
  return Error;
}

} // namespace cllint::tool
