#include "input/Scan.h"

#include "api/Bindings.h"
#include "api/Spellings.h"
#include "input/Directives.h"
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
      if (!Log.isDead())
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
    } else if (AtTop && Kind == "define" && Log.depth() == 1 && Log.asksAbsenceOf(Next.Text)) {
      Result.IsGuarded = true;
    } else if (AtTop && Kind == "define" && !Enclosing) {
      ++Result.LeadingMacros;
    } else if (Kind == "endif" && Log.depth() <= Enclosing) {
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
    if (Kind == "define" && !Log.isDead())
      return define();
    std::vector<StringRef> Rest;
    for (; !Now.StartsLine; advance())
      Rest.push_back(Now.Text);
    if (Kind == "include" && Rest.size() > 1 && !Log.isDead())
      include(StringRef(Rest[1].begin(), Rest.back().end() - Rest[1].begin()));
    else if (Kind == "undef" && Rest.size() > 1)
      Log.add({.Is = Scan::Directive::Undefine, .Macro = Rest[1].str()});
    else if (Kind == "error")
      Log.add({.Is = Scan::Directive::Error});
    else if (Kind.starts_with("if") || (Log.depth() && (Kind.starts_with("el") || Kind == "endif")))
      conditional(Rest);
  }

  void conditional(ArrayRef<StringRef> Words) {
    const uint32_t Line = lineOf(Words[0].begin());
    if (Words[0] == "endif") {
      Nestings.pop_back();
      return Log.endConditional(Line);
    }
    // Both branches often open the same brace.
    if (Words[0].starts_with("if"))
      Nestings.emplace_back(Depth, Braces);
    std::tie(Depth, Braces) = Nestings.back();
    Log.beginBranch(Words, Line, Braces ? Current.Called : 0);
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
    Log.add(
        {.Is = Scan::Directive::Include, .Index = static_cast<uint32_t>(Result.Includes.size())});
    Result.Includes.push_back(
        {File.str(), Spelled.starts_with("<"), IsOpenCL, lineOf(Spelled.begin()), Log.current()});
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
    const StringRef Defined = Now.Text;
    advance();
    const bool HasParameters = Now.Text.begin() == Defined.end() && Now.Kind == tok::l_paren;
    std::vector<StringRef> Value;
    Macro.HasCall = !Now.StartsLine && Next.StartsLine && api::functionNamedIn(Now.Text);
    for (; !Now.StartsLine; advance()) {
      if (!HasParameters)
        Value.push_back(Now.Text);
      if (Now.isName())
        use(Macro);
    }
    Log.define(Defined, Value);
    if (!Macro.Uses.empty() || Macro.HasCall)
      add(std::move(Macro));
  }

  void noteCxx(bool Seen) { Result.IsCxx |= Seen && !Result.isConditional(Log.current()); }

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
    New.Within = Log.current();
    New.InMacro = InMacro;
    New.OfMacro = usesCallingMacro() ? llvm::xxh3_64bits(Now.Text) : 0;
    if (!InMacro)
      InStatement.push_back(Result.Calls.size());
    Result.Calls.push_back(New);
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
    if (std::exchange(HasBody, false)) {
      Log.addFunction(Current.Called);
      add(std::move(Current));
    }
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
  /// `Depth` and `Braces` at the start of each open conditional.
  std::vector<std::pair<unsigned, unsigned>> Nestings;
  unsigned Depth = 0, Braces = 0;
  bool OpensScope = false, OpensClass = false, AfterDirective = false, HasBody = false;
  /// The conditions at the top of the file; whether one has closed; whether it has `#pragma once`.
  size_t Enclosing = 0;
  bool InOpening = true, HasClosed = false, IsOnce = false;
  /// For each open scope, whether it is a class or an unnamed namespace.
  std::vector<bool> Scopes;
  Scan::Definition Current;
  Scan Result;
  DirectiveLog Log{Result};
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
