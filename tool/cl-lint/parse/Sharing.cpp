#include "parse/Sharing.h"

#include "parse/Includes.h"
#include "system/Workers.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cllint::tool {
namespace {

constexpr StringRef Marker = "cl_lint_branch";

/// Records which headers were taken ahead, and then holds the file to them: it must include the
/// same ones in the same order, with no code before them, and no macro that they know but those
/// that were presumed.
class Watcher final : public PPCallbacks {
public:
  Watcher(Preprocessor &PP, const TakenAhead &Before)
      : PP(PP), Sources(PP.getSourceManager()), Names(Before.Names.begin(), Before.Names.end()),
        Presumed(Before.Presumed) {
    for (const auto &[Path, Kind] : Before.Headers)
      Ahead.emplace_back(&find(Path).getFileEntry(), static_cast<SrcMgr::CharacteristicKind>(Kind));
    for (const auto &[Path, Begun] : Before.Included)
      FirstRead.try_emplace(&find(Path).getFileEntry(), Reading{Begun, Path});
  }

  std::optional<TakenAhead> taken() const {
    if (PushedMacros)
      return std::nullopt;
    TakenAhead Now{{}, {}, {Names.begin(), Names.end()}, Presumed};
    for (const auto &[File, Kind] : Ahead)
      Now.Headers.emplace_back(FirstRead.lookup(File).Path, Kind);
    for (const Reading &Each : llvm::make_second_range(FirstRead))
      Now.Included.emplace_back(Each.Path, Each.Begun);
    return Now;
  }

  void noteNames() {
    for (const auto &Each : PP.getIdentifierTable())
      Names.insert(llvm::xxh3_64bits(Each.getKey()));
    Tokens = PP.getTokenCount();
  }

  void enter(StringRef Path, SourceLocation From) {
    const FileEntryRef File = find(Path, true);
    require(!FirstRead.contains(&File.getFileEntry()));
    const FileID Main = Sources.createFileID(File, {}, SrcMgr::C_User);
    Sources.setMainFileID(Main);
    PP.markIncluded(File);
    HasBranched = true;
    require(!PP.EnterSourceFile(Main, nullptr, From));
    Outermost = Depth;
  }

private:
  using Header = std::pair<const FileEntry *, SrcMgr::CharacteristicKind>;
  struct Reading {
    /// How many of the headers that were taken ahead had begun when it was first included.
    size_t Begun = 0;
    StringRef Path;
  };

  FileEntryRef find(StringRef Path, bool Opens = false) const {
    const OptionalFileEntryRef File = PP.getFileManager().getOptionalFileRef(Path, Opens);
    if (!File)
      endTask();
    return *File;
  }
  static void require(bool Holds) {
    if (!Holds)
      endTask();
  }
  bool isWatching() const { return HasBranched && Next < Ahead.size() && Depth < Repeating; }

  bool isListed(SourceLocation At) const {
    return Sources.getFileID(At) == PP.getPredefinesFileID() && Sources.getFileOffset(At) >= Start;
  }
  auto presumption(const Token &Name) {
    return Presumed.empty() ? Presumed.end()
                            : Presumed.find(Name.getIdentifierInfo()->getName().str());
  }
  std::string spelling(const MacroInfo &Macro) const {
    std::string Text = Macro.isFunctionLike() ? "\n" : "";
    for (const Token &Each : Macro.tokens())
      Text += (Each.hasLeadingSpace() ? " " : "") + PP.getSpelling(Each);
    return Text;
  }

  void InclusionDirective(SourceLocation At, const Token &, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    const Header Named(File ? &File->getFileEntry() : nullptr, Kind);
    if (!HasBranched) {
      if (isListed(At))
        Ahead.push_back(Named);
      FirstRead.try_emplace(Named.first, Reading{Ahead.size(), File ? File->getName() : ""});
    } else if (isWatching()) {
      require(PP.getTokenCount() == Tokens && Presumed.empty());
      const auto Read = FirstRead.find(Named.first);
      Next += Named == Ahead[Next];
      // A header of the search's own making only leads to another.
      const bool IsNew = Read == FirstRead.end() || (Read->second.Begun > Next && File &&
                                                     File->getName().starts_with(folders::Root));
      require(IsNew ? File.has_value() : Read->second.Begun <= Next);
      Repeating = IsNew ? UINT_MAX : Depth + 1;
    } else if (Depth < Repeating) {
      Repeating = UINT_MAX;
    }
  }

  void LexedFileChanged(FileID, LexedFileChangeReason Reason, SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile)
      return void(++Depth);
    // A header that is read a second time must add nothing.
    require(Depth != Repeating || PP.getTokenCount() == Tokens);
    require(Depth-- != Outermost || Next == Ahead.size());
  }

  void PragmaDirective(SourceLocation At, PragmaIntroducerKind) override {
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(At);
    const StringRef Line = Sources.getBufferData(File).substr(Offset).split('\n').first;
    // Clang pushes some of its own.
    if (File != PP.getPredefinesFileID())
      PushedMacros += Line.contains("push_macro") - Line.contains("pop_macro");
  }

  void change(const Token &Name) {
    require(presumption(Name) == Presumed.end());
    require(!isWatching() ||
            !Names.contains(llvm::xxh3_64bits(Name.getIdentifierInfo()->getName())));
  }
  void MacroDefined(const Token &Name, const MacroDirective *New) override {
    if (!HasBranched && isListed(Name.getLocation()))
      return void(Presumed[Name.getIdentifierInfo()->getName().str()] =
                      spelling(*New->getMacroInfo()));
    const auto Entry = presumption(Name);
    if (!HasBranched || Entry == Presumed.end())
      return change(Name);
    require(Entry->second == OwnValue || Entry->second == spelling(*New->getMacroInfo()));
    Presumed.erase(Entry);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &, const MacroDirective *) override {
    change(Name);
  }

  void test(const MacroDefinition &Macro) {
    if (!isWatching() || !Macro)
      return;
    const SourceLocation At = Macro.getMacroInfo()->getDefinitionLoc();
    require(Presumed.empty() &&
            (Sources.isWrittenInBuiltinFile(At) || Sources.isWrittenInCommandLineFile(At)));
  }
  void Ifdef(SourceLocation, const Token &, const MacroDefinition &Macro) override { test(Macro); }
  void Ifndef(SourceLocation, const Token &, const MacroDefinition &Macro) override { test(Macro); }
  void Defined(const Token &, const MacroDefinition &Macro, SourceRange) override { test(Macro); }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro, SourceRange,
                    const MacroArgs *) override {
    test(Macro);
    // What the user's own header quotes may be the name of a kernel.
    if (const auto Entry = presumption(Name); Entry != Presumed.end() && Entry->second == OwnValue)
      require(Sources.isInSystemHeader(Name.getLocation()));
  }

  Preprocessor &PP;
  SourceManager &Sources;
  /// Where the macros and headers are listed, after the predefined macros.
  const size_t Start = PP.getPredefines().size();
  std::vector<Header> Ahead;
  llvm::DenseMap<const FileEntry *, Reading> FirstRead;
  llvm::DenseSet<uint64_t> Names;
  /// After the branch, those that the file has yet to define.
  Definitions Presumed;
  unsigned Tokens = 0;
  int PushedMacros = 0;
  bool HasBranched = false;
  size_t Next = 0;
  /// Depths of inclusion: the present one, the file's own, and that of a header read again.
  unsigned Depth = 0, Outermost = 0, Repeating = UINT_MAX;
};

class Branching final : public PragmaHandler {
public:
  Branching(Watcher &Watch, std::function<std::string()> Branch)
      : PragmaHandler(Marker), Watch(Watch), Branch(std::move(Branch)) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Word) override {
    PP.LexUnexpandedToken(Word);
    if (PP.getSourceManager().getFileID(Word.getLocation()) != PP.getPredefinesFileID())
      return;
    Watch.noteNames();
    Watch.enter(Branch(), Word.getLocation());
  }

private:
  Watcher &Watch;
  const std::function<std::string()> Branch;
};

} // namespace

std::function<std::optional<TakenAhead>()> shareHeaders(Preprocessor &PP, SharedStart With) {
  auto Watch = std::make_unique<Watcher>(PP, With.Before);
  std::string Text = PP.getPredefines();
  for (const auto &[Name, Value] : With.Defined)
    Text += (Twine("#define ") + Name + " " + Value + "\n").str();
  for (const std::string &Each : With.Headers)
    Text += "#include " + Each + "\n";
  PP.setPredefines(Text + "#pragma " + Marker.str() + "\n");
  PP.AddPragmaHandler(std::make_unique<Branching>(*Watch, std::move(With.Branch)).release());
  const auto Taken = std::bind_front(&Watcher::taken, Watch.get());
  PP.addPPCallbacks(std::move(Watch));
  return Taken;
}

} // namespace cllint::tool
