#include "fix/Document.h"

#include "common/Encoding.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

constexpr StringRef Utf8Mark = "\xEF\xBB\xBF";

std::string bytesOf(const std::string &Path) {
  const auto Read = llvm::MemoryBuffer::getFile(Path, false, false, /*IsVolatile=*/true);
  return Read ? (*Read)->getBuffer().str() : "";
}

} // namespace

Document::Document(const std::string &Path, const Report &Run)
    : Path(Path), Original(bytesOf(Path)), IsInProject(Run.relative(Path) != Path) {
  if (!llvm::hasUTF16ByteOrderMark({Original.data(), Original.size()}))
    Text = Original;
  else if (Original.size() % 2 == 0 &&
           llvm::convertUTF16ToUTF8String(llvm::ArrayRef(Original.data(), Original.size()), Text))
    Mark = Original.substr(0, 2);
  Table = Lines(Text);
  const auto Read = Run.Reach.Read.find(Path);
  WasAnalysed =
      Read != Run.Reach.Read.end() &&
      Read->second.Hash == portableHash(normalizeText(Original).value_or(Original), Run.Root);
}

size_t Document::offset(const Position &At) const {
  const size_t Skipped =
      At.Line == 1 && StringRef(Text).starts_with(Utf8Mark) ? Utf8Mark.size() : 0;
  return Table.startOf(At.Line) + Skipped + At.Column - 1;
}

bool Document::add(const Edit &Fix) {
  const size_t Start = offset(Fix.Where);
  const auto Next = Waiting.lower_bound(Start);
  const auto EndOf = [](const auto &Each) { return Each.first + Each.second.Old.size(); };
  if (!WasAnalysed || !IsInProject || Start >= Text.size() ||
      !StringRef(Text).substr(Start).starts_with(Fix.Old) ||
      (Next != Waiting.end() && Next->first <= Start + Fix.Old.size()) ||
      (Next != Waiting.begin() && EndOf(*std::prev(Next)) >= Start))
    return false;
  Waiting.emplace(Start, Fix);
  return true;
}

void Document::apply() {
  std::string Edited;
  size_t Copied = 0;
  for (const auto &[Start, Fix] : Waiting) {
    Edited.append(Text, Copied, Start - Copied).append(Fix.New);
    Copied = Start + Fix.Old.size();
  }
  Text = Edited.append(Text, Copied);
  Table = Lines(Text);
  Applied += std::exchange(Waiting, {}).size();
}

std::string Document::bytes() const {
  llvm::SmallVector<llvm::UTF16> Units;
  if (!isWide() || !llvm::convertUTF8ToUTF16String(Text, Units))
    return isWide() ? Original : Text;
  std::string Bytes = Mark;
  for (const llvm::UTF16 Each : Units)
    for (const int Shift : Mark.front() == '\xFF' ? std::array{0, 8} : std::array{8, 0})
      Bytes += static_cast<char>(Each >> Shift);
  return Bytes;
}

bool Document::isOutdated() const { return !WasAnalysed || bytesOf(Path) != Original; }

} // namespace cllint::tool
