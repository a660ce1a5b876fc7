#include "lsp/Problems.h"

#if CL_LINT_HAS_LSP
#include "gate/Gate.h"
#include "options/Checks.h"
#include "output/Diagnostics.h"
#include "system/Disk.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/LSP/Protocol.h"

namespace cllint::tool {
namespace {

using llvm::json::Array;
using llvm::json::Object;
using llvm::lsp::DiagnosticSeverity;

class Translator {
public:
  Translator(const OpenFiles &Open, Sources &Text) : Open(Open), Text(Text) {}

  Object diagnostic(const Finding &F) {
    Array Related;
    for (const Note &Each : F.Notes)
      Related.push_back(
          Object{{"message", asUnicode(Each.Message)},
                 {"location", Object{{"uri", uri(Each.Where.File)},
                                     {"range", range(Each.Where, Text.extent(Each.Where))}}}});
    Object Made = plain(F.Where, F.Message,
                        F.Kind == Category::Performance ? DiagnosticSeverity::Information
                                                        : DiagnosticSeverity::Warning);
    Made["code"] = F.Check;
    Made["relatedInformation"] = std::move(Related);
    // An edit to a file that is not open could go wrong if that changes meanwhile.
    if (F.Fix && Open.contains(F.Fix->Where.File)) {
      Object Change{{"range", range(F.Fix->Where, F.Fix->Old.size())},
                    {"newText", asUnicode(F.Fix->New)}};
      Made["data"] =
          Object{{"title", asUnicode("cl-lint: " + describe(*F.Fix))},
                 {"kind", "quickfix"},
                 {"edit",
                  Object{{"changes", Object{{uri(F.Fix->Where.File), Array{std::move(Change)}}}}}}};
    }
    return Made;
  }

  Object plain(const Position &At, llvm::StringRef Message, DiagnosticSeverity Severity) {
    return Object{{"range", range(At, Text.extent(At))},
                  {"severity", static_cast<int>(Severity)},
                  {"source", "cl-lint"},
                  {"message", asUnicode(Message)}};
  }

private:
  std::string uri(const std::string &Path) const {
    if (const auto Known = Open.find(Path); Known != Open.end())
      return Known->second.Uri;
    return llvm::expectedToOptional(llvm::lsp::URIForFile::fromFile(Path))
        .value_or(llvm::lsp::URIForFile())
        .uri()
        .str();
  }

  /// The protocol counts from 0, in units of UTF-16.
  llvm::lsp::Range range(const Position &At, size_t Bytes) {
    const auto Place = [&](size_t Offset) {
      llvm::StringRef Before = Text.line(At).take_front(Offset);
      Before.consume_front("\xEF\xBB\xBF");
      llvm::SmallVector<llvm::UTF16> Units;
      return llvm::lsp::Position(std::max<int>(At.Line, 1) - 1,
                                 llvm::convertUTF8ToUTF16String(Before, Units) ? Units.size()
                                                                               : Before.size());
    };
    const size_t Start = std::max<size_t>(At.Column, 1) - 1;
    return {Place(Start), Place(Start + Bytes)};
  }

  const OpenFiles &Open;
  Sources &Text;
};

Overlay unsavedText(const OpenFiles &Open) {
  Overlay Changes;
  for (const auto &[Path, File] : Open)
    if (const auto Saved = llvm::MemoryBuffer::getFile(Path);
        !Saved || (*Saved)->getBuffer() != File.Text)
      Changes.write(Path, File.Text);
  return Changes;
}

llvm::Expected<Object> lintOpenFiles(const Options &Given, const OpenFiles &Open) {
  llvm::Expected<Project> P = Project::open(Given);
  if (!P)
    return P.takeError();
  llvm::Expected<std::vector<opencl::EnabledCheck>> Checks = chooseChecks(Given, P->Settings);
  if (!Checks)
    return Checks.takeError();
  llvm::Expected<Gate> Judge = Gate::open(*P, Given, *Checks);
  if (!Judge)
    return Judge.takeError();
  const Overlay Changes = unsavedText(Open);
  const ScopedOverlay Seeing(Changes);
  Sources Text;
  const Report All = Judge->judge(
      Changes.changed().empty() ? Judge->collect(*P, Text) : Judge->collect(P->with(Changes), Text),
      Text);

  Translator Convert(Open, Text);
  Object ByUri;
  for (const OpenFile &Each : llvm::make_second_range(Open))
    ByUri[Each.Uri] = Array();
  for (const Reported &Each : All.Findings)
    if (const auto In = Open.find(Each.What.Where.File); In != Open.end())
      ByUri.getArray(In->second.Uri)->push_back(Convert.diagnostic(Each.What));
  for (const Summary::Problem &Each : All.Seen.Failed)
    if (const auto In = Open.find(Each.File); In != Open.end())
      ByUri.getArray(In->second.Uri)
          ->push_back(Convert.plain({Each.File, 1, 1}, "this file is not checked: " + Each.Cause,
                                    DiagnosticSeverity::Error));
  return ByUri;
}

} // namespace

llvm::json::Value findProblems(const Options &Given, const OpenFiles &Open) {
  llvm::Expected<Object> Found = lintOpenFiles(Given, Open);
  if (!Found)
    return asUnicode(toString(Found.takeError()));
  return std::move(*Found);
}

} // namespace cllint::tool
#endif
