#include "parse/Record.h"

#include "cache/Inputs.h"
#include "macros/Condition.h"
#include "parse/Includes.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cllint::tool {
namespace {

class Recorder final : public PPCallbacks {
public:
  Recorder(const SourceManager &Sources, StringRef Root) : Sources(Sources), Root(Root) {}

  FilesRead files() const {
    FilesRead All;
    for (const auto &[File, Skipped] : Entered)
      if (const std::string Path = positionOf(Sources.getLocForStartOfFile(File), Sources).File;
          !Path.empty() && !StringRef(Path).starts_with(folders::Root))
        merge(All, {{Path, {portableHash(Sources.getBufferData(File), Root), Skipped}}});
    return All;
  }

private:
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason, SrcMgr::CharacteristicKind Kind,
                        FileID, SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind))
      Entered[File];
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation End) override {
    if (const auto Found = Entered.find(Sources.getFileID(Range.getBegin()));
        Found != Entered.end())
      Found->second.emplace_back(Sources.getSpellingLineNumber(Range.getBegin()),
                                 End.isValid() ? Sources.getSpellingLineNumber(End) : UINT32_MAX);
  }

  const SourceManager &Sources;
  const StringRef Root;
  std::map<FileID, std::vector<LineRange>> Entered;
};

} // namespace

void FileRead::merge(const FileRead &Other) {
  if (Hash != Other.Hash)
    Hash = 0;
  auto Theirs = Other.Skipped.begin();
  for (const LineRange &Mine : std::exchange(Skipped, {})) {
    while (Theirs != Other.Skipped.end() && Theirs->second < Mine.first)
      ++Theirs;
    for (auto Next = Theirs; Next != Other.Skipped.end() && Next->first <= Mine.second; ++Next)
      Skipped.emplace_back(std::max(Mine.first, Next->first), std::min(Mine.second, Next->second));
  }
}

void merge(FilesRead &Into, const FilesRead &More) {
  for (const auto &[Path, File] : More)
    if (const auto [Known, IsNew] = Into.try_emplace(Path, File); !IsNew)
      Known->second.merge(File);
}

std::function<FilesRead()> recordFiles(Preprocessor &PP, StringRef Root) {
  auto Made = std::make_unique<Recorder>(PP.getSourceManager(), Root);
  const auto Files = std::bind_front(&Recorder::files, Made.get());
  PP.addPPCallbacks(std::move(Made));
  return Files;
}

Macros outsideMacros(Preprocessor &PP, const Project &P, StringRef File) {
  const SourceManager &Sources = PP.getSourceManager();
  Macros Found;
  const auto ValueOf = [&](StringRef Name) -> std::optional<StringRef> {
    if (const auto Known = Found.find(Name); Known != Found.end())
      return Known->second;
    const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    if (!Macro ||
        (!Macro->isBuiltinMacro() && !Sources.isInSystemHeader(Macro->getDefinitionLoc())))
      return std::nullopt;
    std::string &Value = Found[Name.str()].emplace();
    for (const Token &Each : Macro->isObjectLike() ? Macro->tokens() : ArrayRef<Token>())
      Value += (Value.empty() ? "" : " ") + PP.getSpelling(Each);
    return Value;
  };
  for (const size_t Each : P.closure(P.find(File) - P.Files.data()))
    for (const Scan::Branch &Branch : P.Files[Each].Text.Branches)
      if (!Branch.IsIncludeGuard)
        macrosNamedIn(Branch.Condition, ValueOf);
  return Found;
}

Position positionOf(SourceLocation At, const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(At));
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return {};
  llvm::SmallString<256> Real;
  if (Sources.getFileManager().getVirtualFileSystem().getRealPath(Entry->getName(), Real))
    Real = Entry->getName();
  return {Real.str().str(), Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset)};
}

} // namespace cllint::tool
