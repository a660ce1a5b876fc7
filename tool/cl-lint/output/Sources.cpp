#include "output/Sources.h"

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "system/Disk.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/JSON.h"

using namespace clang;

namespace cllint::tool {

struct Sources::Files {
  Files() { Language.LineComment = Language.CPlusPlus = Language.CPlusPlus11 = true; }

  SourceLocation locate(const Position &At) {
    const auto [Entry, IsNew] = Known.try_emplace(At.File);
    if (const OptionalFileEntryRef File =
            IsNew ? Manager.getOptionalFileRef(At.File, /*OpenFile=*/true) : std::nullopt)
      Entry->second = Text.createFileID(*File, {}, SrcMgr::C_User);
    return Entry->second.isValid() && At.Line
               ? Text.translateLineCol(Entry->second, At.Line, At.Column)
               : SourceLocation();
  }

  Lexer lexFrom(SourceLocation Start) const {
    const auto [File, Offset] = Text.getDecomposedLoc(Start);
    const StringRef Whole = Text.getBufferData(File);
    return {Text.getLocForStartOfFile(File), Language, Whole.begin(), Whole.begin() + Offset,
            Whole.end()};
  }

  void append(const Token &Word, std::string &Code) const {
    const std::string Spelled = Lexer::getSpelling(Word, Text, Language);
    if (!Code.empty() && isAsciiIdentifierContinue(Code.back()) &&
        isAsciiIdentifierContinue(Spelled.front()))
      Code += ' ';
    Code += Spelled;
  }

  bool isSuppressed(const Position &Where, StringRef Check) {
    const SourceLocation At = locate(Where);
    if (At.isInvalid())
      return false;
    const DiagnosticBuilder Raised =
        Engine.Report(At, Engine.getCustomDiagID(DiagnosticsEngine::Warning, "finding"));
#if LLVM_VERSION_MAJOR >= 20
    const Diagnostic Said(&Engine, Raised);
#else
    const Diagnostic Said(&Engine);
#endif
    return NoLint.shouldSuppress(DiagnosticsEngine::Warning, Said, Check, Unmatched,
                                 /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  }

  /// The names that are followed by template arguments, or by parentheses and a body's start.
  llvm::StringSet<> definitions(FileID File) const {
    llvm::StringSet<> Found;
    Lexer Raw(File, Text.getBufferOrFake(File), Text, Language);
    llvm::SmallVector<StringRef> Opened;
    StringRef Name, Closed;
    for (Token Word; Raw.LexFromRawLexer(Word), Word.isNot(tok::eof);) {
      if (Word.isOneOf(tok::l_brace, tok::raw_identifier, tok::colon, tok::arrow, tok::amp,
                       tok::hash))
        Found.insert(Closed);
      else if (Word.is(tok::less))
        Found.insert(Name);
      else if (Word.is(tok::l_paren))
        Opened.push_back(Name);
      Closed = Word.is(tok::r_paren) && !Opened.empty() ? Opened.pop_back_val() : "";
      Name = Word.is(tok::raw_identifier) ? Word.getRawIdentifier() : "";
    }
    return Found;
  }

  LangOptions Language;
#if LLVM_VERSION_MAJOR >= 21
  DiagnosticOptions Options;
#else
  IntrusiveRefCntPtr<DiagnosticOptions> Options = new DiagnosticOptions;
#endif
  DiagnosticsEngine Engine{llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), Options,
                           new IgnoringDiagConsumer};
  FileManager Manager{{}, textFileSystem()};
  SourceManager Text{Engine, Manager};
  llvm::StringMap<FileID> Known;
  llvm::StringMap<llvm::StringSet<>> Defined;
  std::map<std::pair<std::string, LineRange>, std::string> Stretches;
  tidy::NoLintDirectiveHandler NoLint;
  llvm::SmallVector<tooling::Diagnostic, 0> Unmatched;
};

Sources::Sources() : Open(std::make_unique<Files>()) {}
Sources::~Sources() = default;

StringRef Sources::line(const Position &At) {
  const SourceLocation Start = Open->locate({At.File, At.Line, 1});
  if (Start.isInvalid() || Open->Text.getSpellingLineNumber(Start) != At.Line)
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
  Lexer Raw = Open->lexFrom(Start);
  std::string Code;
  Token Word;
  for (int Depth = 0; Code.size() < Longest;) {
    Raw.LexFromRawLexer(Word);
    const bool Closes = Word.isOneOf(tok::r_paren, tok::r_square);
    if (Word.is(tok::eof) ||
        (!Code.empty() && !Depth &&
         (Closes || Word.isOneOf(tok::semi, tok::comma, tok::l_brace, tok::r_brace))))
      break;
    Open->append(Word, Code);
    Depth += Word.isOneOf(tok::l_paren, tok::l_square) - Closes;
    if (Depth <= 0 && Word.isOneOf(tok::r_paren, tok::r_brace))
      break;
  }
  return Code.substr(0, Longest);
}

size_t Sources::extent(const Position &At) {
  const SourceLocation Start = Open->locate(At);
  const StringRef Rest = line(At).substr(At.Column - 1).rtrim();
  if (Start.isInvalid() || Rest.empty())
    return 0;
  Lexer Raw = Open->lexFrom(Start);
  size_t End = 1;
  bool WantsName = true;
  for (int Depth = 0; End < Rest.size();) {
    Token Word;
    Raw.LexFromRawLexer(Word);
    const bool Opens = Word.isOneOf(tok::l_paren, tok::l_square);
    const bool Joins = Word.isOneOf(tok::period, tok::arrow, tok::coloncolon);
    const bool IsName = Word.is(tok::raw_identifier) || Word.isLiteral();
    const bool IsPrefix =
        Word.isOneOf(tok::star, tok::amp, tok::plusplus, tok::minusminus, tok::hash);
    if (Word.is(tok::eof) || !(Depth || Opens || Joins || (WantsName && (IsName || IsPrefix))))
      break;
    Depth += Opens - Word.isOneOf(tok::r_paren, tok::r_square);
    WantsName = Joins || IsPrefix;
    End = Open->Text.getFileOffset(Word.getEndLoc()) - Open->Text.getFileOffset(Start);
  }
  return std::min(End, Rest.size());
}

StringRef Sources::code(const std::string &File, LineRange Lines) {
  const auto [Entry, IsNew] = Open->Stretches.try_emplace({File, Lines});
  if (const SourceLocation Start = Open->locate({File, Lines.first, 1}); IsNew && Start.isValid()) {
    Lexer Raw = Open->lexFrom(Start);
    for (Token Word; Raw.LexFromRawLexer(Word),
                     Word.isNot(tok::eof) &&
                         Open->Text.getSpellingLineNumber(Word.getLocation()) <= Lines.second;)
      Open->append(Word, Entry->second);
  }
  return Entry->second;
}

bool Sources::mayDefine(const std::string &File, StringRef Name) {
  const SourceLocation Start = Open->locate({File, 1, 1});
  if (Start.isInvalid())
    return false;
  // An operator, a destructor or code outside any function has no name to go by.
  if (Name.empty() ||
      llvm::any_of(Name, [](char C) { return isASCII(C) && !isAsciiIdentifierContinue(C); }))
    return true;
  const auto [Entry, IsNew] = Open->Defined.try_emplace(File);
  if (IsNew)
    Entry->second = Open->definitions(Open->Text.getFileID(Start));
  return Entry->second.contains(Name);
}

std::vector<std::pair<std::string, std::string>> Sources::unmatchedBlocks() const {
  std::vector<std::pair<std::string, std::string>> Found;
  for (const tooling::Diagnostic &Each : Open->Unmatched)
    Found.emplace_back(Each.Message.FilePath, Each.Message.Message);
  return Found;
}

bool Sources::isSuppressed(const Finding &F) {
  return Open->isSuppressed(F.Where, F.Check) || llvm::any_of(F.Route, [&](const Place &Each) {
           return Each.Where != F.Where && Open->isSuppressed(Each.Where, F.Check);
         });
}

} // namespace cllint::tool
