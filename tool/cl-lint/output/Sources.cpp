#include "output/Sources.h"

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "input/Encoding.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace cllint::tool {

std::string displayPath(StringRef File) {
  static const std::string Here = [] {
    llvm::SmallString<256> Path;
    return llvm::sys::fs::real_path(".", Path) ? "" : Path.str().rtrim('/').str() + "/";
  }();
  File.consume_front(Here);
  return File.str();
}

struct Sources::Files {
  SourceLocation locate(const Position &At) {
    const auto [Entry, IsNew] = Known.try_emplace(At.File);
    if (const OptionalFileEntryRef File =
            IsNew ? Manager.getOptionalFileRef(At.File, /*OpenFile=*/true) : std::nullopt)
      Entry->second = Text.createFileID(*File, {}, SrcMgr::C_User);
    return Entry->second.isValid() && At.Line
               ? Text.translateLineCol(Entry->second, At.Line, At.Column)
               : SourceLocation();
  }

  DiagnosticOptions Options;
  DiagnosticsEngine Engine{llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), Options,
                           new IgnoringDiagConsumer};
  FileManager Manager{{}, textFileSystem()};
  SourceManager Text{Engine, Manager};
  llvm::StringMap<FileID> Known;
  tidy::NoLintDirectiveHandler NoLint;
  llvm::SmallVector<tooling::Diagnostic, 0> Unmatched;
};

Sources::Sources() : Open(std::make_unique<Files>()) {}
Sources::~Sources() = default;

StringRef Sources::line(const Position &At) {
  const SourceLocation Start = Open->locate({At.File, At.Line, 1});
  if (Start.isInvalid())
    return "";
  const auto [File, Offset] = Open->Text.getDecomposedLoc(Start);
  return Open->Text.getBufferData(File).substr(Offset).take_until(
      [](char C) { return C == '\n' || C == '\r'; });
}

std::vector<std::pair<std::string, std::string>> Sources::unmatchedBlocks() const {
  std::vector<std::pair<std::string, std::string>> Found;
  for (const tooling::Diagnostic &Each : Open->Unmatched)
    Found.emplace_back(Each.Message.FilePath, Each.Message.Message);
  return Found;
}

bool Sources::isSuppressed(const Finding &F) {
  const SourceLocation At = Open->locate(F.Where);
  const DiagnosticStorage NoArguments{};
  return At.isValid() &&
         Open->NoLint.shouldSuppress(
             DiagnosticsEngine::Warning, Diagnostic(&Open->Engine, At, 0, NoArguments, F.Message),
             F.Check, Open->Unmatched, /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
}

} // namespace cllint::tool
