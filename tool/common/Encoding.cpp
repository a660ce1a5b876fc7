#include "common/Encoding.h"

#include "common/Errors.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include <numeric>

namespace cllint::tool {
namespace {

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

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::vfs::FileSystem &Disk, llvm::StringRef Path, uint64_t Largest) {
  const llvm::ErrorOr<llvm::vfs::Status> Status = Disk.status(Path);
  if (Status && Status->getSize() > Largest)
    return failure("it is larger than the limit of " + llvm::Twine(Largest >> 20) + " MiB");
  if (Status && !Status->isRegularFile())
    return failure("it is not a regular file");
  auto Text = Disk.getBufferForFile(Path);
  if (!Text)
    return failure(Text.getError().message());
  return std::move(*Text);
}

llvm::Expected<std::string> readUnicode(llvm::StringRef Path, uint64_t Largest) {
  auto Read = readFile(*llvm::vfs::getRealFileSystem(), Path, Largest);
  if (!Read)
    return Read.takeError();
  std::optional<std::string> Normal = normalizeText((*Read)->getBuffer());
  const llvm::StringRef Text = Normal ? *Normal : (*Read)->getBuffer();
  const auto *Stop = Text.bytes_begin();
  llvm::isLegalUTF8String(&Stop, Text.bytes_end());
  // UTF-16 without a byte order mark shows by its zero bytes.
  const size_t Valid = std::min<size_t>(Stop - Text.bytes_begin(), Text.find('\0'));
  if (Valid == Text.size())
    return Text.str();
  return failure("line " + llvm::Twine(Text.take_front(Valid).count('\n') + 1) +
                 " is not UTF-8; save the file in that encoding");
}

} // namespace cllint::tool
