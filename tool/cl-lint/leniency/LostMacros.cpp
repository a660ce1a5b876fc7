#include "leniency/LostMacros.h"

#include "api/Spellings.h"
#include "leniency/Roles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/Twine.h"
#include <map>
#include <set>

using namespace clang;

namespace cllint::tool {
namespace {

using frontend::TokenLog;

// What follows a macro's name in its definition.
constexpr StringRef Nothing = "=", NoCall = "(...)=", ItsArguments = "(...)=__VA_ARGS__",
                    FunctionHead =
                        "(...)=static void __cl_lint_join(__cl_lint_body, __COUNTER__)()",
                    Statements = "(...)=__cl_lint_each(__VA_ARGS__,,,,,,) __cl_lint_unseen()",
                    StatementValue =
                        "(...)=({ __cl_lint_each(__VA_ARGS__,,,,,,) __cl_lint_number; })";
constexpr StringRef Helpers[] = {"-D__cl_lint_paste(a,b)=a##b",
                                 "-D__cl_lint_join(a,b)=__cl_lint_paste(a,b)",
                                 "-D__cl_lint_each(a,b,c,d,e,f,...)=a;b;c;d;e;f;"};

bool startsDeclarationOrStatement(const TokenLog::Entry &Word) {
  return isTypeKeyword(Word) ||
         Word.is(tok::kw_static, tok::kw_extern, tok::kw_inline, tok::kw_typedef, tok::kw_struct,
                 tok::kw_class, tok::kw_enum, tok::kw_union, tok::kw_template, tok::kw_namespace,
                 tok::kw_virtual, tok::kw_explicit, tok::kw_using, tok::kw_public, tok::kw_private,
                 tok::kw_protected, tok::kw_if, tok::kw_for, tok::kw_while, tok::kw_return);
}

class MacroFinder {
public:
  MacroFinder(const TokenLog &Tokens, PlaceTest IsUnknown, PlaceTest IsLostCall)
      : Tokens(Tokens), IsUnknown(IsUnknown), IsLostCall(IsLostCall) {}

  std::vector<std::string> run() {
    for (size_t At = 0; At < Tokens.size(); ++At) {
      followBraces(At);
      if (isName(At))
        At = visit(At);
    }
    for (const auto &[First, Second] : Pairs)
      if (!Found.contains(First) && !Found.contains(Second))
        Found.emplace(Types.contains(Second) ? First : Second, Nothing);
    std::vector<std::string> Flags;
    for (const auto &[Name, Definition] : Found)
      if (!Types.contains(Name) || Name == Name.upper())
        Flags.push_back(("-D" + Name + Definition).str());
    if (!Flags.empty())
      llvm::append_range(Flags, llvm::map_range(Helpers, std::mem_fn(&StringRef::str)));
    return Flags;
  }

private:
  bool isName(size_t At) const {
    return Tokens[At].Name && Tokens[At].text() != "final" && Tokens[At].text() != "override";
  }
  bool isUnknown(size_t At) const {
    return isName(At) && !Tokens[At - 1].is(tok::coloncolon, tok::period, tok::arrow) &&
           IsUnknown(Tokens[At].Where);
  }
  bool startsStatement(size_t At) const {
    return At == AfterMacro || Tokens[At - 1].is(tok::eof, tok::semi, tok::l_brace, tok::r_brace) ||
           (Tokens[At - 1].is(tok::colon) && !Bodies &&
            Tokens[At - 2].is(tok::kw_public, tok::kw_private, tok::kw_protected));
  }

  /// The braces of a namespace or a class hold declarations; all others are bodies.
  void followBraces(size_t At) {
    if (Tokens[At].is(tok::kw_namespace, tok::kw_class, tok::kw_struct, tok::kw_union,
                      tok::kw_extern))
      OpensScope = true;
    else if (Tokens[At].is(tok::semi, tok::r_paren, tok::equal))
      OpensScope = false;
    else if (Tokens[At].is(tok::l_brace))
      Bodies += !std::exchange(OpensScope, false) || Bodies;
    else if (Tokens[At].is(tok::r_brace) && Bodies)
      --Bodies;
  }

  /// Gives the last token of the macro's use.
  size_t define(size_t At, StringRef As) {
    Found.emplace(Tokens[At].text(), As);
    const size_t End = As.starts_with("(") ? Tokens.closing(At + 1) : At;
    if (startsStatement(At))
      AfterMacro = End + 1;
    return End;
  }

  size_t defineAttribute(size_t At) {
    return define(At, Tokens[At + 1].is(tok::l_paren) ? NoCall : Nothing);
  }

  size_t visit(size_t At) {
    if (isUnknown(At) && Tokens[At + 1].is(tok::l_paren))
      return Bodies ? visitCall(At) : visitDeclaringCall(At);
    // `BEGIN_DECLS typedef`, `API void f()`, `START_TIMER clFinish(q)`.
    if (isUnknown(At) && (startsDeclarationOrStatement(Tokens[At + 1]) ||
                          (isMacroLike(Tokens[At]) && startsStatement(At) &&
                           (Tokens[At + 1].is(tok::r_brace, tok::eof) ||
                            (Tokens[At + 1].is(tok::kw_const) && isTypeKeyword(Tokens[At + 2])))) ||
                          (Bodies && api::functionNamedIn(Tokens[At + 1].text()) &&
                           Tokens[At + 2].is(tok::l_paren))))
      return define(At, Nothing);
    // `class API Name {`.
    if (Tokens[At - 1].is(tok::kw_class, tok::kw_struct) && isMacroLike(Tokens[At]) &&
        isName(At + 1) &&
        (Tokens[At + 2].is(tok::l_brace, tok::colon) || Tokens[At + 2].text() == "final"))
      return define(At, Nothing);
    // `(CALLBACK *name)(`.
    if (isMacroLike(Tokens[At]) && isUnknown(At) && Tokens[At - 1].is(tok::l_paren) &&
        Tokens[At + 1].is(tok::star) && Tokens[At + 3].is(tok::r_paren) &&
        Tokens[At + 4].is(tok::l_paren))
      return define(At, Nothing);
    return !Bodies && followsParameters(At) ? defineAttribute(At) : visitWords(At);
  }

  /// `void f() NOTHROW;`, but not `decltype(x) y;` nor the parameters of an old-style definition.
  bool followsParameters(size_t At) const {
    size_t Opening = At - 1 - Tokens[At - 1].is(tok::kw_const);
    if (!Tokens[Opening].is(tok::r_paren) || At == AfterMacro ||
        !Tokens[At + 1].is(tok::semi, tok::l_brace, tok::l_paren))
      return false;
    for (int Depth = 1; Depth && Opening;) {
      --Opening;
      Depth += Tokens[Opening].is(tok::r_paren) - Tokens[Opening].is(tok::l_paren);
    }
    return isName(Opening - 1) && !isMacroLike(Tokens[Opening - 1]) &&
           !startsStatement(Opening - 1);
  }

  /// A declaration has one name for its type and one of its own; this may be the second of three.
  size_t visitWords(size_t At) {
    const bool NameFollows = isName(At + 1), StarFollows = Tokens[At + 1].is(tok::star, tok::amp);
    const bool AfterName = isName(At - 1) && At != AfterMacro;
    if (NameFollows &&
        (startsStatement(At) || Tokens[At - 1].is(tok::kw_static, tok::l_paren, tok::comma)) &&
        Tokens[At + 2].is(tok::semi, tok::equal, tok::comma, tok::r_paren, tok::l_paren))
      Types.insert(Tokens[At].text());
    if (!(AfterName || isTypeKeyword(Tokens[At - 1]) ||
          (NameFollows && Tokens[At - 1].is(tok::star))))
      return At;
    // `API Type *f()` and `API std::string f()`.
    size_t End = At;
    while (Tokens[End + 1].is(tok::coloncolon) && isName(End + 2))
      End += 2;
    End = afterTemplateArguments(Tokens, End + 1).value_or(End + 1);
    if (AfterName && isUnknown(At - 1) && !isMacroLike(Tokens[At]) &&
        (Tokens[End].is(tok::star, tok::amp) || (isName(End) && !isTrailingAttribute(End))))
      return std::max(define(At - 1, Nothing), At);
    if (NameFollows && isTrailingAttribute(At + 1))
      return defineAttribute(At + 1);
    if (!NameFollows && !(StarFollows && isMacroLike(Tokens[At])))
      return At;
    // In `API BOOL f()` and `BOOL WINAPI f()`, only other uses can tell.
    if (AfterName && isUnknown(At - 1))
      Pairs.emplace(Tokens[At - 1].text(), Tokens[At].text());
    else
      define(At, Nothing);
    return At;
  }

  /// `int x UNUSED;`.
  bool isTrailingAttribute(size_t At) const {
    return isMacroLike(Tokens[At]) && !isMacroLike(Tokens[At - 1]) &&
           Tokens[At + 1].is(tok::semi, tok::comma, tok::r_paren, tok::equal);
  }

  /// Outside a function: `DEFINE_TYPE(a, b)`, `TEST(a, b) {` and `API(int) f()`.
  size_t visitDeclaringCall(size_t At) {
    if (!isMacroLike(Tokens[At]) || !startsStatement(At))
      return At;
    const size_t Next = Tokens.closing(At + 1) + 1;
    if (Tokens[Next].is(tok::l_brace))
      return define(At, FunctionHead);
    const bool GivesType =
        isName(Next) && !isMacroLike(Tokens[Next]) && Tokens[Next + 1].is(tok::l_paren);
    return define(At, GivesType ? ItsArguments : NoCall);
  }

  /// In a function: `FOREACH(a, b) {`, and a macro whose arguments are no expressions.
  size_t visitCall(size_t At) {
    const size_t End = Tokens.closing(At + 1);
    const bool IsStatement = startsStatement(At) || Tokens[At - 1].is(tok::r_paren, tok::kw_else);
    if (IsStatement && Tokens[End + 1].is(tok::l_brace))
      Found.emplace(Tokens[At].text(),
                    ("(...)=while (" + Tokens[At].text() + "(__VA_ARGS__))").str());
    else if (!api::looksLikeCall(Tokens[At].text()) &&
             llvm::any_of(llvm::seq(At + 2, std::max(End, At + 2)), [&](size_t Inner) {
               return Tokens[Inner].Name && Tokens[Inner + 1].is(tok::l_paren) &&
                      api::looksLikeCall(Tokens[Inner].text()) && IsLostCall(Tokens[Inner].Where);
             }))
      Found.emplace(Tokens[At].text(), IsStatement ? Statements : StatementValue);
    return At;
  }

  const TokenLog &Tokens;
  const PlaceTest IsUnknown, IsLostCall;
  std::map<StringRef, std::string> Found;
  /// The names that are surely types, and the neighbours of which one is a type and one a macro.
  std::set<StringRef> Types;
  std::set<std::pair<StringRef, StringRef>> Pairs;
  /// The token after a macro that a statement started with.
  size_t AfterMacro = 0;
  unsigned Bodies = 0;
  bool OpensScope = false;
};

} // namespace

std::vector<std::string> defineLostMacros(const TokenLog &Tokens, PlaceTest IsUnknown,
                                          PlaceTest IsLostCall) {
  return MacroFinder(Tokens, IsUnknown, IsLostCall).run();
}

} // namespace cllint::tool
