#include "input/Scan.h"

#include "api/Bindings.h"
#include "api/Spellings.h"
#include "system/Lines.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cllint::tool {
namespace {

bool isOneOf(StringRef Word, std::initializer_list<StringRef> Words) {
  return llvm::is_contained(Words, Word);
}

struct Word {
  tok::TokenKind Kind = tok::unknown;
  StringRef Text;
  bool StartsLine = false;

  bool isName() const { return Kind == tok::raw_identifier; }
};

class Scanner {
public:
  Scanner(StringRef Text, ArrayRef<Name> CallingMacros)
      : Start(Text.begin()), Table(Text), CallingMacros(CallingMacros),
        Lex({}, options(), Text.begin(), Text.begin(), Text.end()) {}

  Scan run() {
    for (advance(), advance(); Now.Kind != tok::eof;) {
      if (Now.Kind == tok::hash && Now.StartsLine) {
        directive();
        AfterDirective = true;
        continue;
      }
      endOpening();
      if (!isDead())
        code();
      AfterDirective = false;
      advance();
    }
    finishDefinition();
    if (Result.IsBindings)
      Result.Calls = {}, Result.Definitions = {};
    return std::move(Result);
  }

private:
  struct Conditional {
    /// The macros that the current branch needs, and those that its `#else` needs.
    std::vector<StringRef> Needs, OtherwiseNeeds;
    bool Dead = false, TestsCxx = false;
    /// Both branches often open the same brace.
    unsigned Depth = 0, Braces = 0;
    /// The current branch, by index.
    uint32_t Branch = 0;
  };

  static const LangOptions &options() {
    static const LangOptions Options = [] {
      LangOptions Made;
      std::vector<std::string> Includes;
      LangOptions::setLangDefaults(Made, Language::CXX, {}, Includes, LangStandard::lang_gnucxx17);
      return Made;
    }();
    return Options;
  }

  void advance() {
    Earlier = std::exchange(Before, std::exchange(Now, Next));
    Token Raw;
    Lex.LexFromRawLexer(Raw);
    Next = {Raw.getKind(),
            {Lex.getBufferLocation() - Raw.getLength(), Raw.getLength()},
            Raw.isAtStartOfLine() || Raw.is(tok::eof)};
  }

  uint32_t lineOf(const char *At) const { return Table.lineAt(At - Start); }

  std::vector<uint32_t> openBranches() const {
    return {llvm::map_iterator(Open.begin(), std::mem_fn(&Conditional::Branch)),
            llvm::map_iterator(Open.end(), std::mem_fn(&Conditional::Branch))};
  }

  bool isDead() const {
    return llvm::any_of(Open, [](const Conditional &C) { return C.Dead; });
  }

  void endOpening() {
    InOpening = false;
    // The conditions at the top were not around the whole file after all.
    if (HasClosed) {
      Result.Opening = 0;
      Result.IsGuarded = IsOnce;
    }
  }

  void followOpening(StringRef Kind) {
    const bool AtTop = InOpening && Result.Includes.empty();
    if (Kind == "pragma" && Next.Text == "once") {
      Result.IsGuarded = IsOnce = true;
    } else if (AtTop && Kind.starts_with("if")) {
      ++Enclosing;
    } else if (AtTop && Kind == "define" && Open.size() == 1 &&
               llvm::is_contained(Open[0].OtherwiseNeeds, Next.Text)) {
      Result.IsGuarded = true;
    } else if (Kind == "endif" && Open.size() <= Enclosing) {
      InOpening = false;
      HasClosed = true;
    } else if (Kind != "include" || !InOpening) {
      endOpening();
    }
    // Where its search goes on depends on how the file itself was found.
    if (Kind == "include_next")
      Result.IsGuarded = IsOnce = false;
  }

  void directive() {
    advance();
    const StringRef Kind = Now.StartsLine ? "" : Now.Text;
    followOpening(Kind);
    if (Kind == "define" && !isDead())
      return define();
    std::vector<Word> Rest;
    for (; !Now.StartsLine; advance())
      Rest.push_back(Now);
    if (Kind == "include" && Rest.size() > 1 && !isDead())
      include(StringRef(Rest[1].Text.begin(), Rest.back().Text.end() - Rest[1].Text.begin()));
    else if (Kind.starts_with("if"))
      condition(Open.emplace_back(Conditional{{}, {}, false, false, Depth, Braces}), Rest);
    else if (Kind.starts_with("el") && !Open.empty())
      otherwise(Open.back(), Rest);
    else if (Kind == "endif" && !Open.empty())
      Open.pop_back();
  }

  void addBranch(Conditional &Into, ArrayRef<Word> Words) {
    std::string Text = "'#";
    for (const Word &Each : Words)
      Text += (&Each == Words.begin() || (&Each - 1)->Text.end() == Each.Text.begin() ? "" : " ") +
              Each.Text.str();
    Text =
        Words[0].Text == "else" ? "the #else of " + Result.Branches[Into.Branch].Text : Text + "'";
    Into.Branch = Result.Branches.size();
    Result.Branches.push_back({lineOf(Words[0].Text.begin()), std::move(Text)});
  }

  void condition(Conditional &Into, ArrayRef<Word> Words) {
    addBranch(Into, Words);
    const bool Negated = Words[0].Text.ends_with("ndef");
    Into.Dead = Words.size() == 2 && Words[1].Text == "0";
    bool Not = false;
    for (size_t At = 1; At < Words.size(); ++At) {
      const Word &Each = Words[At];
      const bool Compared =
          At + 1 < Words.size() && !isOneOf(Words[At + 1].Text, {")", "&&", "||"});
      Not |= Each.Kind == tok::exclaim;
      if (!Each.isName() || Each.Text == "defined")
        continue;
      Into.TestsCxx |= Each.Text == "__cplusplus";
      if (!Compared)
        (Not != Negated ? Into.OtherwiseNeeds : Into.Needs).push_back(Each.Text);
      Not = false;
    }
  }

  void otherwise(Conditional &Into, ArrayRef<Word> Words) {
    Into.Needs = std::exchange(Into.OtherwiseNeeds, {});
    Depth = Into.Depth;
    Braces = Into.Braces;
    condition(Into, Words);
  }

  void include(StringRef Spelled) {
    if (!Spelled.starts_with("<") && !Spelled.starts_with("\""))
      return;
    const StringRef File =
        Spelled.drop_front().take_until([](char C) { return C == '>' || C == '"'; });
    Result.Opening += InOpening;
    const std::string Lower = File.lower();
    const StringRef Leaf = StringRef(Lower).substr(Lower.find_last_of("/\\") + 1);
    const bool Bindings = isOneOf(Leaf, {"cl.hpp", "cl2.hpp", "opencl.hpp"}) && File.size() <= 18;
    const bool IsOpenCL = Bindings || Leaf == "cl.h" || Leaf == "opencl.h";
    Result.Includes.push_back(
        {File.str(), Spelled.starts_with("<"), IsOpenCL, lineOf(Spelled.begin()), openBranches()});
    Result.UsesBindings |= Bindings;
    Result.MentionsOpenCL |= IsOpenCL;
    noteCxx(Spelled.starts_with("<") && !File.contains('.'));
    Result.IsCxx20 |=
        isOneOf(File, {"span", "concepts", "ranges", "bit", "numbers", "compare", "format"});
  }

  void define() {
    advance();
    if (Now.StartsLine)
      return;
    Result.IsBindings |= Now.Text == "CL_HPP_";
    Scan::Definition Macro{llvm::xxh3_64bits(Now.Text), true, true};
    advance();
    Macro.HasCall = !Now.StartsLine && Next.StartsLine && api::functionNamedIn(Now.Text);
    for (; !Now.StartsLine; advance())
      if (Now.isName())
        use(Macro);
    if (!Macro.Uses.empty() || Macro.HasCall)
      add(std::move(Macro));
  }

  void noteCxx(bool Seen) {
    // Only an include guard is sure to be on.
    Result.IsCxx |=
        Seen && (Open.empty() || (Open.size() == 1 && !Open[0].TestsCxx && Open[0].Needs.empty()));
  }

  bool usesCallingMacro() const {
    return !CallingMacros.empty() &&
           llvm::binary_search(CallingMacros, llvm::xxh3_64bits(Now.Text));
  }

  bool isOnObject() const { return Before.Kind == tok::period || Before.Kind == tok::arrow; }

  /// What kind of OpenCL call the current name starts, if any. `In` is null outside any body.
  std::optional<Scan::Call::Form> formOfCall(const Scan::Definition *In) const {
    const bool InBody = In, InDefinition = In && In->IsMacro;
    const bool Declares = Before.Kind == tok::star ||
                          (!InBody && Before.Kind != tok::equal && !isOnObject() &&
                           Before.Kind != tok::l_paren && Before.Kind != tok::semi) ||
                          (Before.isName() && !AfterDirective && !InDefinition &&
                           !isOneOf(Before.Text, {"return", "else", "do"}));
    const bool IsUnevaluated =
        Before.Kind == tok::l_paren &&
        isOneOf(Earlier.Text, {"decltype", "sizeof", "typeof", "__typeof__", "noexcept"});
    if (Next.Kind == tok::l_paren && !Declares && !IsUnevaluated && api::looksLikeCall(Now.Text)) {
      if (!api::isBindingsMethod(Now.Text))
        return api::functionNamedIn(Now.Text) ? Scan::Call::Function : Scan::Call::Extension;
      if (isOnObject())
        return Scan::Call::Method;
    }
    // `cl::Buffer(a, b)` or `cl::Buffer name(a, b)`.
    const bool Constructs =
        InBody && Before.Kind == tok::coloncolon && Earlier.Text == "cl" &&
        api::findBinding(Now.Text, Now.Text) &&
        (Next.Kind == tok::l_paren || (Next.isName() && StringRef(Next.Text.end(), 1) == "("));
    return Constructs || (!InDefinition && usesCallingMacro()) ? std::optional(Scan::Call::Likely)
                                                               : std::nullopt;
  }

  void addCall(Scan::Call::Form Is, Name InMacro) {
    const uint32_t Line = lineOf(Now.Text.begin());
    Scan::Call New{Is, Line,
                   static_cast<uint32_t>(Now.Text.begin() - Start - Table.startOf(Line) + 1),
                   InMacro ? Line : lineOf(Statement), Line};
    for (const Conditional &Each : Open)
      New.Guards.insert(New.Guards.end(), Each.Needs.begin(), Each.Needs.end());
    New.Branches = openBranches();
    New.InMacro = InMacro;
    New.OfMacro = usesCallingMacro() ? llvm::xxh3_64bits(Now.Text) : 0;
    if (!InMacro)
      InStatement.push_back(Result.Calls.size());
    Result.Calls.push_back(std::move(New));
    Result.MentionsOpenCL = true;
  }

  void endStatement() {
    for (const size_t Index : std::exchange(InStatement, {}))
      Result.Calls[Index].LastLine = lineOf(Now.Text.begin());
    Statement = nullptr;
  }

  /// Notes a name inside a function or a macro.
  void use(Scan::Definition &In) {
    // A call, a macro, or a class whose constructor runs.
    if (In.IsMacro || Next.Kind == tok::l_paren || Next.isName() || Next.Kind == tok::less ||
        Before.Text == "new" || llvm::none_of(Now.Text, llvm::isLower))
      In.Uses.push_back(llvm::xxh3_64bits(Now.Text));
    const std::optional<Scan::Call::Form> Is = formOfCall(&In);
    In.UsesOpenCL |=
        Is || (Now.Text == "cl" && Next.Kind == tok::coloncolon) ||
        (api::looksLikeCall(Now.Text) && (!api::isBindingsMethod(Now.Text) || isOnObject()));
    In.HasCall |= Is == Scan::Call::Function;
    if (Is)
      addCall(*Is, In.IsMacro ? In.Called : 0);
  }

  void name() {
    const StringRef Word = Now.Text;
    const bool Bindings =
        Word == "cl" && (Next.Kind == tok::coloncolon || Before.Text == "namespace");
    Result.UsesBindings |= Bindings && Next.Kind != tok::l_brace;
    Result.MentionsOpenCL |=
        Result.UsesBindings ||
        (Word.starts_with("cl_") && api::objectWithTag("_" + Word.str()) != api::ObjectKind::None);
    Result.CatchesBindingErrors |= Before.Kind == tok::coloncolon && Result.UsesBindings &&
                                   isOneOf(Word, {"Error", "BuildError"});
    noteCxx((Before.Kind == tok::coloncolon && Before.Text.end() == Word.begin()) ||
            (Word == "template" && Next.Kind == tok::less) ||
            (Word == "namespace" && Next.isName()));
    if (Braces)
      return use(Current);
    if (formOfCall(nullptr))
      addCall(Scan::Call::Likely, 0);
    if (Word == "static") {
      Current.IsStatic = true;
    } else if (Word == "operator" ||
               (Next.Kind == tok::l_paren && !Current.Called && !Word.starts_with("__"))) {
      Current.Called = llvm::xxh3_64bits(Word);
    } else if (isOneOf(Word, {"namespace", "class", "struct", "extern"})) {
      OpensScope = true;
      OpensClass = Word == "class" || Word == "struct" || Next.Kind == tok::l_brace;
    }
  }

  void code() {
    Statement = Statement ? Statement : Now.Text.begin();
    if (Now.isName())
      return name();
    if (Now.Kind == tok::semi || Now.Kind == tok::l_brace || Now.Kind == tok::r_brace)
      endStatement();
    if (Now.Kind == tok::l_paren || Now.Kind == tok::l_square || Now.Kind == tok::l_brace)
      Result.Nesting = std::max(Result.Nesting, ++Depth);
    else if (Depth &&
             (Now.Kind == tok::r_paren || Now.Kind == tok::r_square || Now.Kind == tok::r_brace))
      --Depth;
    // The braces of a namespace or a class hold definitions; all others are bodies.
    if (Now.Kind == tok::l_brace && (Braces || Current.Called || !OpensScope)) {
      ++Braces;
      HasBody = true;
    } else if (Now.Kind == tok::r_brace && Braces > 1) {
      --Braces;
    } else if (Now.Kind == tok::r_brace ||
               (!Braces && (Now.Kind == tok::semi || Now.Kind == tok::l_brace))) {
      const bool ClosesScope = !std::exchange(Braces, 0) && Now.Kind == tok::r_brace;
      if (Now.Kind == tok::l_brace)
        Scopes.push_back(OpensClass);
      else if (ClosesScope && !Scopes.empty())
        Scopes.pop_back();
      finishDefinition();
    }
  }

  void finishDefinition() {
    Current.IsStatic |= llvm::is_contained(Scopes, true);
    if (std::exchange(HasBody, false))
      add(std::move(Current));
    Current = {};
    OpensScope = false;
  }

  void add(Scan::Definition New) {
    llvm::sort(New.Uses);
    New.Uses.erase(llvm::unique(New.Uses), New.Uses.end());
    Result.MentionsOpenCL |= New.UsesOpenCL;
    Result.Definitions.push_back(std::move(New));
  }

  const char *const Start;
  const Lines Table;
  const ArrayRef<Name> CallingMacros;
  Lexer Lex;
  Word Earlier, Before, Now, Next;
  /// Where the current statement starts, and its calls by index.
  const char *Statement = nullptr;
  std::vector<size_t> InStatement;
  std::vector<Conditional> Open;
  unsigned Depth = 0, Braces = 0;
  bool OpensScope = false, OpensClass = false, AfterDirective = false, HasBody = false;
  /// The conditions at the top of the file; whether one has closed; whether it has `#pragma once`.
  size_t Enclosing = 0;
  bool InOpening = true, HasClosed = false, IsOnce = false;
  /// For each open scope, whether it is a class or an unnamed namespace.
  std::vector<bool> Scopes;
  Scan::Definition Current;
  Scan Result;
};

} // namespace

Scan scanText(StringRef Text, ArrayRef<Name> CallingMacros) {
  Scan Result = Scanner(Text, CallingMacros).run();
  Result.Bytes = Text.size();
  Result.MentionsKernel = Text.contains("kernel void");
  Result.IsBinary = Text.take_front(4096).count('\0') > 16;
  return Result;
}

} // namespace cllint::tool
