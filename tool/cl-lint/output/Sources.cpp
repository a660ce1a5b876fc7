#include "output/Sources.h"

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "input/Encoding.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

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

uint32_t Sources::character(const Position &At) {
  const StringRef Before = line(At).take_front(At.Column - 1);
  const auto Continues = [](char Byte) { return (Byte & 0xC0) == 0x80; };
  return At.Column - (llvm::json::isUTF8(Before) ? llvm::count_if(Before, Continues) : 0);
}

std::string Sources::expression(const Position &At) {
  constexpr size_t Longest = 160;
  const SourceLocation Start = Open->locate(At);
  if (Start.isInvalid())
    return "";
  const auto [File, Offset] = Open->Text.getDecomposedLoc(Start);
  const StringRef Whole = Open->Text.getBufferData(File);
  LangOptions Language;
  Language.LineComment = Language.CPlusPlus = Language.CPlusPlus11 = true;
  Lexer Raw(Open->Text.getLocForStartOfFile(File), Language, Whole.begin(), Whole.begin() + Offset,
            Whole.end());
  std::string Code;
  Token Word;
  for (int Depth = 0; Code.size() < Longest;) {
    Raw.LexFromRawLexer(Word);
    const bool Closes = Word.isOneOf(tok::r_paren, tok::r_square);
    if (Word.is(tok::eof) ||
        (!Code.empty() && !Depth &&
         (Closes || Word.isOneOf(tok::semi, tok::comma, tok::l_brace, tok::r_brace))))
      break;
    const std::string Spelled = Lexer::getSpelling(Word, Open->Text, Language);
    if (!Code.empty() && isAsciiIdentifierContinue(Code.back()) &&
        isAsciiIdentifierContinue(Spelled.front()))
      Code += ' ';
    Code += Spelled;
    Depth += Word.isOneOf(tok::l_paren, tok::l_square) - Closes;
    if (Depth <= 0 && Word.isOneOf(tok::r_paren, tok::r_brace))
      break;
  }
  return Code.substr(0, Longest);
}

bool Sources::hasWord(const std::string &File, StringRef Word) {
  const SourceLocation Start = Open->locate({File, 1, 1});
  const StringRef Whole =
      Start.isValid() ? Open->Text.getBufferData(Open->Text.getFileID(Start)) : "";
  const auto InName = [&](size_t At) {
    return At < Whole.size() && isAsciiIdentifierContinue(Whole[At]);
  };
  for (size_t At = 0; (At = Whole.find(Word, At)) < Whole.size(); ++At)
    if (!InName(At - 1) && !InName(At + Word.size()))
      return true;
  return false;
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
