#include "system/Disk.h"

#include "common/Encoding.h"
#include "system/Templates.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cllint::tool {
namespace {

namespace vfs = llvm::vfs;

/// Larger source files are refused.
constexpr uint64_t LargestSource = uint64_t{32} << 20;

const Overlay *Shown = nullptr;

class LoadedFile final : public vfs::File {
public:
  LoadedFile(const vfs::Status &Status, std::unique_ptr<llvm::MemoryBuffer> Text)
      : Status(vfs::Status::copyWithNewSize(Status, Text->getBufferSize())), Text(std::move(Text)) {
  }

  llvm::ErrorOr<vfs::Status> status() override { return Status; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &, int64_t, bool,
                                                               bool) override {
    return std::move(Text);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  std::unique_ptr<llvm::MemoryBuffer> Text;
};

class TextFileSystem final : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &Path) override {
    const llvm::ErrorOr<vfs::Status> Status = status(Path);
    if (!Status)
      return Status.getError();
    // Opening a pipe would wait for ever.
    if (!Status->isRegularFile())
      return std::make_error_code(Status->isDirectory() ? std::errc::is_a_directory
                                                        : std::errc::invalid_argument);
    llvm::SmallString<256> Whole;
    Path.toVector(Whole);
    // The file system would ask for the real path of each file that it opens.
    auto Bytes = Shown || makeAbsolute(Whole) ? getUnderlyingFS().getBufferForFile(Path)
                                              : llvm::MemoryBuffer::getFile(Whole);
    if (!Bytes)
      return Bytes.getError();
    if (const std::optional<std::string> Text = normalizeText((*Bytes)->getBuffer()))
      *Bytes = llvm::MemoryBuffer::getMemBufferCopy(*Text, Path);
    if (isHeaderTemplate(Whole))
      *Bytes = llvm::MemoryBuffer::getMemBufferCopy(fillTemplate((*Bytes)->getBuffer()), Path);
    return loadedFile(*Status, std::move(*Bytes));
  }
};

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
asText(const llvm::IntrusiveRefCntPtr<vfs::FileSystem> &Disk) {
  return llvm::makeIntrusiveRefCnt<TextFileSystem>(Shown ? Shown->over(Disk) : Disk);
}

} // namespace

std::unique_ptr<vfs::File> loadedFile(const vfs::Status &Status,
                                      std::unique_ptr<llvm::MemoryBuffer> Text) {
  return std::make_unique<LoadedFile>(Status, std::move(Text));
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem> textFileSystem() {
  return asText(vfs::createPhysicalFileSystem());
}

ScopedOverlay::ScopedOverlay(const Overlay &Changes) : Outer(std::exchange(Shown, &Changes)) {}
ScopedOverlay::~ScopedOverlay() { Shown = Outer; }

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readText(llvm::StringRef Path) {
  return readFile(*asText(vfs::getRealFileSystem()), Path, LargestSource);
}

} // namespace cllint::tool
