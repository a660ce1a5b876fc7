#include "output/Fixes.h"

#include "Options.h"
#include "output/Files.h"
#include "output/Text.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace clang::tooling;

namespace cllint::tool {
namespace {

using llvm::StringRef;

/// A file's own bytes. UTF-16 is edited as UTF-8, and then encoded as it was.
class Original {
public:
  explicit Original(const std::string &Path) {
    const auto Read = llvm::MemoryBuffer::getFile(Path);
    const StringRef Bytes = Read ? (*Read)->getBuffer() : "";
    if (!llvm::hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}))
      Text = Bytes;
    else if (Bytes.size() % 2 == 0 &&
             llvm::convertUTF16ToUTF8String(llvm::ArrayRef(Bytes.data(), Bytes.size()), Text))
      Mark = Bytes.take_front(2);
  }

  unsigned offset(const Position &At) const {
    size_t Start = StringRef(Text).starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (uint32_t Line = 1; Line < At.Line && Start < Text.size(); ++Line) {
      Start = std::min(Text.find_first_of("\r\n", Start), Text.size());
      Start += 1 + StringRef(Text).substr(Start).starts_with("\r\n");
    }
    return Start + At.Column - 1;
  }

  /// Nothing if the file has changed since it was analysed, or the edit clashes with an earlier
  /// one.
  std::optional<Replacement> add(const Edit &Fix) {
    Replacement New(Fix.Where.File, offset(Fix.Where), Fix.Old.size(), Fix.New);
    if (New.getOffset() > Text.size() ||
        !StringRef(Text).substr(New.getOffset()).starts_with(Fix.Old) ||
        llvm::any_of(
            Edits, [&](const Replacement &Each) { return Each.getOffset() == New.getOffset(); }) ||
        llvm::errorToBool(Edits.add(New)))
      return std::nullopt;
    return New;
  }

  llvm::Expected<std::string> edited() const {
    llvm::Expected<std::string> Result = applyAllReplacements(Text, Edits);
    if (!Result || Mark.empty())
      return Result;
    llvm::SmallVector<llvm::UTF16> Units;
    if (!llvm::convertUTF8ToUTF16String(*Result, Units))
      return failure("the fixed text is not valid Unicode");
    std::string Bytes = Mark;
    for (const llvm::UTF16 Each : Units)
      for (const int Shift : Mark.front() == '\xFF' ? std::array{0, 8} : std::array{8, 0})
        Bytes += static_cast<char>(Each >> Shift);
    return Bytes;
  }

  bool isWide() const { return !Mark.empty(); }
  size_t edits() const { return Edits.size(); }

private:
  std::string Text, Mark;
  Replacements Edits;
};

class Originals : public std::map<std::string, Original> {
public:
  Original &of(const std::string &Path) { return try_emplace(Path, Path).first->second; }
};

/// Files outside the project are someone else's.
bool mayFix(const Report &All, const Finding &F) {
  return F.Fix && All.relative(F.Fix->Where.File) != F.Fix->Where.File;
}

} // namespace

llvm::Expected<size_t> applyFixes(const Report &All) {
  Originals Files;
  for (const Reported &Each : All.Findings)
    if (mayFix(All, Each.What))
      Files.of(Each.What.Fix->Where.File).add(*Each.What.Fix);
  size_t Count = 0;
  for (const auto &[Path, File] : Files) {
    if (!File.edits())
      continue;
    llvm::Expected<std::string> Bytes = File.edited();
    if (llvm::Error Unwritten = Bytes ? replaceFile(displayPath(Path), *Bytes) : Bytes.takeError())
      return Unwritten;
    Count += File.edits();
  }
  return Count;
}

std::string exportedFixes(const Report &All) {
  Originals Files;
  const auto Message = [&](const Position &At, StringRef Text) {
    DiagnosticMessage Made(printable(Text));
    Made.FilePath = At.File;
    Made.FileOffset = Files.of(At.File).offset(At);
    return Made;
  };
  TranslationUnitDiagnostics Unit;
  for (const Reported &Each : All.Findings) {
    const Finding &F = Each.What;
    Diagnostic &New = Unit.Diagnostics.emplace_back(F.Check, Diagnostic::Warning, All.Root);
    New.Message = Message(F.Where, F.Message);
    for (const Note &N : F.Notes)
      New.Notes.push_back(Message(N.Where, N.Message));
    // The tool that applies them would put bytes into a UTF-16 file.
    if (mayFix(All, F) && !Files.of(F.Fix->Where.File).isWide())
      if (const std::optional<Replacement> Fix = Files.of(F.Fix->Where.File).add(*F.Fix))
        New.Message.Fix[F.Fix->Where.File] = Replacements(*Fix);
  }
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  llvm::yaml::Output Yaml(Stream);
  Yaml << Unit;
  return Text;
}

} // namespace cllint::tool
