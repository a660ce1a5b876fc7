#include "kernels/reader/Variants.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cllint::kernels {
namespace {

constexpr unsigned DeepestMacro = 8;

bool isInName(char Letter) { return isAsciiIdentifierContinue(Letter); }

bool isTheDevices(StringRef Macro) {
  return Macro.starts_with("cl_") || Macro.starts_with("__") || Macro.starts_with("FP_FAST_") ||
         Macro.starts_with("CL_VERSION_");
}

/// The name that the first line of the text defines or undefines, and what follows it there.
std::pair<StringRef, StringRef> defined(StringRef Line) {
  Line = Line.ltrim();
  if (!Line.consume_front("#"))
    return {};
  Line = Line.ltrim();
  if (!Line.consume_front("define") && !Line.consume_front("undef"))
    return {};
  const StringRef Name = Line.ltrim().take_while(isInName);
  return {Name, Line.ltrim().drop_front(Name.size()).split('\n').first.trim()};
}

/// "A=1", "A=2": each number in the condition, and the next.
std::vector<std::string> settingsFor(StringRef Macro, StringRef Condition) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Condition, Words, " \t()<>=!&|");
  std::vector<std::string> Found;
  for (const StringRef Word : Words)
    if (unsigned Number = 0; !Word.getAsInteger(0, Number))
      for (const unsigned Each : {Number, Number + 1})
        Found.push_back(Macro.str() + "=" + std::to_string(Each));
  return Found;
}

} // namespace

StringRef Variants::text(SourceRange Of) const {
  const SourceManager &Sources = PP.getSourceManager();
  return Lexer::getSourceText(Sources.getExpansionRange(Of), Sources, PP.getLangOpts());
}

void Variants::forEachWord(SourceRange Text,
                           llvm::function_ref<void(StringRef, SourceLocation)> Each) const {
  // The lexer needs a zero at the end.
  const std::string Written = text(Text).str();
  Lexer Raw(PP.getSourceManager().getExpansionLoc(Text.getBegin()), PP.getLangOpts(),
            Written.data(), Written.data(), Written.data() + Written.size());
  Token Word;
  for (bool Ended = Written.empty(); !Ended;) {
    Ended = Raw.LexFromRawLexer(Word);
    if (Word.is(tok::raw_identifier))
      Each(Word.getRawIdentifier(), Word.getLocation());
  }
}

bool Variants::isLoose(StringRef Name) {
  if (Loose.contains(Name))
    return true;
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  if (!Macro || !Expanding.insert(Name).second)
    return false;
  const bool Found = llvm::any_of(Macro->tokens(), [&](const Token &Each) {
    return Each.is(tok::identifier) && isLoose(Each.getIdentifierInfo()->getName());
  });
  // A firm macro stays marked, so that it is looked into once.
  if (Found)
    Loose.insert(Name);
  return Found;
}

bool Variants::isOpen(StringRef Name, unsigned Depth) {
  if (Name == "defined" || llvm::is_contained(Given.Decided, Name))
    return false;
  if (Loose.contains(Name) || isTheDevices(Name))
    return true;
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  if (!Macro)
    return !Given.HasAllFlags;
  return llvm::any_of(Macro->tokens(), [&](const Token &Each) {
    return Each.is(tok::identifier) && Macro->getParameterNum(Each.getIdentifierInfo()) < 0 &&
           (Depth == DeepestMacro || isOpen(Each.getIdentifierInfo()->getName(), Depth + 1));
  });
}

void Variants::test(SourceRange Condition) {
  if (Nesting.empty() || PP.getSourceManager().isInSystemHeader(Condition.getBegin()))
    return;
  Conditional &Top = Nesting.back();
  const bool Compares = text(Condition).find_first_of("<>=+-*/%") != StringRef::npos;
  forEachWord(Condition, [&](StringRef Name, SourceLocation) {
    if (!isOpen(Name))
      return;
    const bool Plain =
        !Compares && !Loose.contains(Name) && (isTheDevices(Name) || !PP.isMacroDefined(Name));
    if (!std::exchange(Top.IsOpen, true) || !Plain)
      Top.Macro = Plain ? Name : "";
    if (!Plain && !PP.isMacroDefined(Name))
      llvm::append_range(Top.Settings, settingsFor(Name, text(Condition)));
  });
}

void Variants::If(SourceLocation At, SourceRange Test, ConditionValueKind) {
  Nesting.push_back({At});
  test(Test);
}

void Variants::Elif(SourceLocation, SourceRange Test, ConditionValueKind Value, SourceLocation) {
  if (Value != CVK_NotEvaluated)
    test(Test);
}

void Variants::Ifdef(SourceLocation At, const Token &Name, const MacroDefinition &Definition) {
  Nesting.push_back({At});
  // What a macro stands for does not change that it is defined.
  const StringRef Macro = Name.getIdentifierInfo()->getName();
  if (!Definition || Loose.contains(Macro) || isTheDevices(Macro))
    test(Name.getLocation());
}

void Variants::Ifndef(SourceLocation At, const Token &Name, const MacroDefinition &Definition) {
  const auto [File, Offset] = PP.getSourceManager().getDecomposedLoc(Name.getLocation());
  const auto [Next, Value] =
      defined(PP.getSourceManager().getBufferData(File).substr(Offset).split('\n').second);
  const StringRef Macro = Name.getIdentifierInfo()->getName();
  const bool IsGuard =
      Next == Macro && (Value.empty() || Value.starts_with("/") ||
                        (Value == "1" && (Macro.starts_with("_") || Macro.contains("INCLUDED"))));
  if (IsGuard)
    Nesting.push_back({At});
  else
    Ifdef(At, Name, Definition);
}

void Variants::Endif(SourceLocation At, SourceLocation) {
  if (Nesting.empty())
    return;
  Conditional Ended = std::move(Nesting.back());
  Nesting.pop_back();
  if (!Ended.IsOpen)
    return;
  Ended.Range.setEnd(At);
  for (const StringRef Line : llvm::split(text(Ended.Range), '\n'))
    if (const auto [Name, Value] = defined(Line); !Name.empty()) {
      Loose.insert(Name);
      Commas[Name] += text(Ended.Range).count(',');
      if (!Value.empty() && !Value.ends_with("\\") && !Line.contains((Name + "(").str()))
        Definitions.try_emplace(Name, Value);
    }
  Open.push_back(std::move(Ended));
}

bool Variants::holds(SourceRange Outer, SourceLocation At) const {
  const SourceManager &Sources = PP.getSourceManager();
  const FileID File = Sources.getFileID(Outer.getBegin());
  while (At.isValid() && Sources.getFileID(At) != File)
    At = Sources.getIncludeLoc(Sources.getFileID(At));
  return At.isValid() && Outer.getBegin() <= At && At <= Outer.getEnd();
}

const Variants::Conditional *Variants::cutting(SourceRange Text) const {
  const SourceRange Written = PP.getSourceManager().getExpansionRange(Text).getAsRange();
  for (const Conditional &Each : Open)
    if (holds(Written, Each.Range.getBegin()) || holds(Written, Each.Range.getEnd()))
      return &Each;
  return nullptr;
}

bool Variants::varies(SourceRange Text) {
  bool Found = cutting(Text);
  forEachWord(Text, [&](StringRef Name, SourceLocation) { Found = Found || isLoose(Name); });
  return Found;
}

size_t Variants::mostCommas(SourceRange Text) {
  constexpr size_t Countless = 1 << 16;
  size_t Most = text(Text).count(',');
  forEachWord(Text, [&](StringRef Name, SourceLocation) {
    const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    for (const Token &Each : Macro ? Macro->tokens() : ArrayRef<Token>())
      Most += Each.is(tok::identifier) && PP.isMacroDefined(Each.getIdentifierInfo()->getName())
                  ? Countless
                  : Each.is(tok::comma);
    if (isLoose(Name))
      Most += Commas.lookup(Name);
  });
  return Most;
}

bool Variants::isOptional(SourceLocation At, SourceRange Within) {
  const SourceManager &Sources = PP.getSourceManager();
  const SourceLocation Written = Sources.getExpansionLoc(At);
  if (At.isMacroID() && isLoose(text(Written)))
    return true;
  return llvm::any_of(Open, [&](const Conditional &Each) {
    return holds(Each.Range, Written) &&
           !holds(Each.Range, Sources.getExpansionLoc(Within.getBegin()));
  });
}

void Variants::forEachSkipped(llvm::function_ref<void(StringRef, const Conditional &)> Each) const {
  for (const SourceRange Range : Skipped)
    for (const Conditional &Around : Open)
      // The range starts at the `#`, and the conditional at the word after it.
      if (holds(Range, Around.Range.getBegin()) || holds(Range, Around.Range.getEnd()) ||
          (holds(Around.Range, Range.getBegin()) && text(Range).ltrim("# \t").starts_with("el"))) {
        Each(text(Range), Around);
        break;
      }
}

} // namespace cllint::kernels
