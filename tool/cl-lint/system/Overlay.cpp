#include "system/Overlay.h"

#include "common/Paths.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace cllint::tool {

namespace vfs = llvm::vfs;
namespace path = llvm::sys::path;

class Overlay::View final : public vfs::ProxyFileSystem {
public:
  View(const Overlay &Changes, llvm::IntrusiveRefCntPtr<FileSystem> Disk)
      : ProxyFileSystem(std::move(Disk)), Changes(Changes) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &Path) override {
    const std::string Real = resolve(Path);
    llvm::ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Real);
    // Only the overlay knows a folder that is gone from the disk.
    if (!Found || Changes.Changed.contains(Real))
      Found = Changes.Stored->status(Real);
    return Found ? vfs::Status::copyWithNewName(*Found, Path) : Found;
  }

  bool exists(const llvm::Twine &Path) override { return static_cast<bool>(status(Path)); }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &Path) override {
    const std::string Real = resolve(Path);
    return Changes.Changed.contains(Real) ? Changes.Stored->openFileForRead(Real)
                                          : ProxyFileSystem::openFileForRead(Real);
  }

  std::error_code getRealPath(const llvm::Twine &Path, llvm::SmallVectorImpl<char> &Into) override {
    const std::string Real = resolve(Path);
    Into.assign(Real.begin(), Real.end());
    return status(Path).getError();
  }

private:
  /// As many as Linux follows.
  static constexpr unsigned MostLinks = 40;

  std::string resolve(const llvm::Twine &Given) {
    llvm::SmallString<256> Path;
    Given.toVector(Path);
    unsigned Followed = 0;
    return makeAbsolute(Path) ? Path.str().str() : follow(Path, Followed);
  }

  /// The real path, by the links as the overlay has them. The file need not exist.
  std::string follow(llvm::StringRef Path, unsigned &Followed) {
    llvm::SmallString<256> Real("/");
    for (const llvm::StringRef Name : llvm::make_range(++path::begin(Path), path::end(Path))) {
      path::append(Real, Name);
      path::remove_dots(Real, true);
      llvm::SmallString<256> Target(linkAt(Real.str().str()));
      if (Target.empty() || ++Followed > MostLinks)
        continue;
      tool::makeAbsolute(path::parent_path(Real), Target);
      Real = follow(Target, Followed);
    }
    return Real.str().str();
  }

  llvm::StringRef linkAt(const std::string &Path) {
    const auto [Known, IsNew] = Targets.try_emplace(Path);
    if (const auto Found = Changes.Links.find(Path); IsNew && Found != Changes.Links.end())
      Known->second = Found->second;
    else if (std::error_code NoLink; IsNew && !Changes.Changed.contains(Path))
      Known->second = std::filesystem::read_symlink(Path, NoLink);
    return Known->second;
  }

  const Overlay &Changes;
  llvm::StringMap<std::string> Targets;
};

void Overlay::write(const std::string &Path, llvm::StringRef Bytes) {
  Stored->addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(Bytes));
  Changed[Path] = true;
}

void Overlay::link(const std::string &Path, llvm::StringRef Target) {
  Links[Path] = Target;
  Changed[Path] = false;
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
Overlay::over(llvm::IntrusiveRefCntPtr<vfs::FileSystem> Disk) const {
  return llvm::makeIntrusiveRefCnt<View>(*this, std::move(Disk));
}

} // namespace cllint::tool
