#include "input/Revision.h"

#include "Options.h"
#include "input/Git.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {
namespace {

namespace vfs = llvm::vfs;
namespace path = llvm::sys::path;

class RevisionFileSystem final : public vfs::ProxyFileSystem {
public:
  RevisionFileSystem(const Revision &Old, llvm::IntrusiveRefCntPtr<FileSystem> Disk)
      : ProxyFileSystem(std::move(Disk)), Old(Old), Stored(*Old.Stored) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &Path) override {
    const std::string Real = resolve(Path);
    llvm::ErrorOr<vfs::Status> Now = ProxyFileSystem::status(Path);
    if (Now && !Old.Files.contains(Real))
      return Now;
    const llvm::ErrorOr<vfs::Status> Then = Stored.status(Real);
    return Then ? vfs::Status::copyWithNewName(*Then, Path) : Then;
  }

  bool exists(const llvm::Twine &Path) override { return static_cast<bool>(status(Path)); }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &Path) override {
    const std::string Real = resolve(Path);
    return Old.Files.contains(Real) ? Stored.openFileForRead(Real)
                                    : ProxyFileSystem::openFileForRead(Path);
  }

  std::error_code getRealPath(const llvm::Twine &Path, llvm::SmallVectorImpl<char> &Into) override {
    const std::string Real = resolve(Path);
    Into.assign(Real.begin(), Real.end());
    return status(Path).getError();
  }

private:
  /// The real path, also of a file whose folders are gone.
  std::string resolve(const llvm::Twine &Given) {
    llvm::SmallString<256> Path, Real;
    Given.toVector(Path);
    if (!ProxyFileSystem::getRealPath(Path, Real))
      return Real.str().str();
    if (makeAbsolute(Path) || !path::has_parent_path(Path))
      return Path.str().str();
    Real = resolve(path::parent_path(Path));
    path::append(Real, path::filename(Path));
    path::remove_dots(Real, true);
    return Real.str().str();
  }

  const Revision &Old;
  vfs::InMemoryFileSystem &Stored;
};

llvm::Expected<Revision> readChanges(llvm::StringRef Root, llvm::StringRef Name) {
  llvm::Expected<std::string> Commit = git(
      Root, {"rev-parse", "--verify", "--quiet", "--end-of-options", (Name + "^{commit}").str()});
  if (!Commit) {
    const std::string Cause = toString(Commit.takeError());
    return failure(Cause.empty() ? "git has no such revision; a shallow clone may have to fetch it"
                                 : Cause);
  }
  llvm::Expected<std::string> Changed =
      git(Root, {"diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules",
                 llvm::StringRef(*Commit).trim(), "--"});
  if (!Changed)
    return Changed.takeError();
  llvm::Expected<std::string> Untracked =
      git(Root, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();

  Revision Old;
  for (const llvm::StringRef Path : llvm::split(*Untracked, '\0'))
    if (!Path.empty() && !Path.ends_with("/"))
      Old.Files[(Root + "/" + Path).str()];
  // Each change is ":OLDMODE NEWMODE OLDBLOB NEWBLOB STATUS", and then its path.
  std::string Blobs;
  std::vector<std::string> Paths;
  for (llvm::StringRef Rest = *Changed, Change, Path; !Rest.empty();) {
    std::tie(Change, Rest) = Rest.split('\0');
    std::tie(Path, Rest) = Rest.split('\0');
    if (Change.starts_with(":000000"))
      Old.Files[(Root + "/" + Path).str()];
    if (!Change.starts_with(":100"))
      continue;
    Paths.push_back((Root + "/" + Path).str());
    Blobs += (Change.split(' ').second.split(' ').second.split(' ').first + "\n").str();
  }
  llvm::Expected<std::string> Contents = git(Root, {"cat-file", "--batch=%(objectsize)"}, Blobs);
  if (!Contents)
    return Contents.takeError();
  llvm::StringRef Rest = *Contents;
  for (std::string &Path : Paths) {
    size_t Size = 0;
    if (Rest.consumeInteger(10, Size) || !Rest.consume_front("\n"))
      return failure("git lacks the contents of '" + Path + "'");
    // Git lists a file whose time alone has changed.
    const auto Now = llvm::MemoryBuffer::getFile(Path);
    if (!Now || (*Now)->getBuffer() != Rest.take_front(Size)) {
      Old.Stored->addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(Rest.take_front(Size)));
      Old.Files[std::move(Path)] = true;
    } else {
      Old.Files.erase(Path);
    }
    Rest = Rest.substr(Size + 1);
  }
  return Old;
}

} // namespace

llvm::Expected<Revision> Revision::read(llvm::StringRef Root, llvm::StringRef Name) {
  llvm::Expected<Revision> Old = llvm::sys::fs::exists(Root + "/.git")
                                     ? readChanges(Root, Name)
                                     : failure("'" + Root + "' is not in a git repository");
  if (!Old)
    return failure("cannot compare with '" + Name + "': " + toString(Old.takeError()));
  return Old;
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
Revision::over(llvm::IntrusiveRefCntPtr<vfs::FileSystem> Disk) const {
  return llvm::makeIntrusiveRefCnt<RevisionFileSystem>(*this, std::move(Disk));
}

} // namespace cllint::tool
