#include "common/Encoding.h"

#include "common/Errors.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include <iconv.h>

namespace cllint::tool {
namespace {

/// In GBK, a character's second byte can be a backslash, which would swallow the end of its line or
/// its string. Nothing unless the bytes are GBK and have such a one; Clang copes with all others.
std::optional<std::string> decodeGbk(llvm::StringRef Bytes) {
  if (llvm::json::isUTF8(Bytes))
    return std::nullopt;
  // A decoder has state, and files are read in several threads.
  iconv_t Decoder = iconv_open("UTF-8", "GB18030");
  std::string Given = Bytes.str(), Text(2 * Bytes.size(), 0);
  char *From = Given.data(), *To = Text.data();
  size_t Left = Given.size(), Room = Text.size();
  iconv(Decoder, &From, &Left, &To, &Room);
  iconv_close(Decoder);
  Text.resize(Text.size() - Room);
  return !Left && llvm::count(Text, '\\') != llvm::count(Bytes, '\\')
             ? std::optional(std::move(Text))
             : std::nullopt;
}

} // namespace

std::optional<std::string> normalizeText(llvm::StringRef Bytes) {
  std::string Text;
  if (llvm::hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}) &&
      llvm::convertUTF16ToUTF8String(llvm::ArrayRef(Bytes.data(), Bytes.size() & ~size_t{1}), Text))
    return Text;
  if (Bytes.consume_front("\xEF\xBB\xBF"))
    return Bytes.str();
  return decodeGbk(Bytes);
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
