#include "input/Encoding.h"

#include "Options.h"
#include "input/Revision.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include <numeric>

namespace cllint::tool {
namespace {

namespace vfs = llvm::vfs;

const Revision *Shown = nullptr;

bool isHigh(char C) { return static_cast<unsigned char>(C) >= 0x80; }

/// In GBK and Shift JIS, a character's second byte can be a backslash, which would swallow the
/// end of its line or its string. Latin-1 seldom has two high bytes in a row.
std::optional<std::string> hideTrailingBackslashes(llvm::StringRef Bytes) {
  const auto *Start = Bytes.bytes_begin();
  // Nearly every file is ASCII, which this tells many bytes at a time.
  if (!isHigh(std::reduce(Bytes.begin(), Bytes.end(), char{}, std::bit_or<char>())) ||
      llvm::isLegalUTF8String(&Start, Bytes.bytes_end()))
    return std::nullopt;
  std::string Text = Bytes.str();
  size_t Pairs = 0, Singles = 0;
  for (size_t At = 0; At + 1 < Text.size(); ++At) {
    if (!isHigh(Text[At]))
      continue;
    const char Second = Text[++At];
    ++(isHigh(Second) || Second == '\\' ? Pairs : Singles);
    if (Second == '\\')
      Text[At] = '_';
  }
  return Pairs > Singles && Text != Bytes ? std::optional(std::move(Text)) : std::nullopt;
}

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
    return loadedFile(*Status, std::move(*Bytes));
  }
};

llvm::IntrusiveRefCntPtr<vfs::FileSystem>
asText(const llvm::IntrusiveRefCntPtr<vfs::FileSystem> &Disk) {
  return llvm::makeIntrusiveRefCnt<TextFileSystem>(Shown ? Shown->over(Disk) : Disk);
}

} // namespace

std::optional<std::string> normalizeText(llvm::StringRef Bytes) {
  std::string Text;
  if (llvm::hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}) &&
      llvm::convertUTF16ToUTF8String(llvm::ArrayRef(Bytes.data(), Bytes.size() & ~size_t{1}), Text))
    return Text;
  if (Bytes.consume_front("\xEF\xBB\xBF"))
    return Bytes.str();
  return hideTrailingBackslashes(Bytes);
}

std::unique_ptr<vfs::File> loadedFile(const vfs::Status &Status,
                                      std::unique_ptr<llvm::MemoryBuffer> Text) {
  return std::make_unique<LoadedFile>(Status, std::move(Text));
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem> textFileSystem() {
  return asText(vfs::createPhysicalFileSystem());
}

ScopedRevision::ScopedRevision(const Revision &Old) { Shown = &Old; }
ScopedRevision::~ScopedRevision() { Shown = nullptr; }

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readText(llvm::StringRef Path,
                                                             uint64_t Largest) {
  const llvm::IntrusiveRefCntPtr<vfs::FileSystem> Disk = asText(vfs::getRealFileSystem());
  const llvm::ErrorOr<vfs::Status> Status = Disk->status(Path);
  if (Status && Status->getSize() > Largest)
    return failure("it is larger than the limit of " + llvm::Twine(Largest >> 20) + " MiB");
  if (Status && !Status->isRegularFile())
    return failure("it is not a regular file");
  auto Text = Disk->getBufferForFile(Path);
  if (!Text)
    return failure(Text.getError().message());
  return std::move(*Text);
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readUnicode(llvm::StringRef Path,
                                                                uint64_t Largest) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> Read = readText(Path, Largest);
  if (!Read)
    return Read;
  const llvm::StringRef Text = (*Read)->getBuffer();
  const auto *Stop = Text.bytes_begin();
  llvm::isLegalUTF8String(&Stop, Text.bytes_end());
  // UTF-16 without a byte order mark shows by its zero bytes.
  const size_t Valid = std::min<size_t>(Stop - Text.bytes_begin(), Text.find('\0'));
  if (Valid == Text.size())
    return Read;
  return failure("line " + llvm::Twine(Text.take_front(Valid).count('\n') + 1) +
                 " is not UTF-8; save the file in that encoding");
}

} // namespace cllint::tool
