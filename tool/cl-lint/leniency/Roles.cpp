#include "leniency/Roles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cllint::tool {
namespace {

using frontend::TokenLog;

bool mayBeInType(const TokenLog::Entry &Word) {
  return isTypeKeyword(Word) || Word.is(tok::identifier, tok::coloncolon, tok::star, tok::amp,
                                        tok::comma, tok::numeric_constant, tok::kw_const);
}

bool isTemplateArgument(const TokenLog &Tokens, size_t First, size_t After) {
  if (!Tokens[First - 1].is(tok::less, tok::comma) ||
      !Tokens[After].is(tok::greater, tok::greatergreater, tok::comma))
    return false;
  size_t Opening = First - 1;
  while (mayBeInType(Tokens[Opening]))
    --Opening;
  size_t Closing = After;
  while (mayBeInType(Tokens[Closing]))
    ++Closing;
  return Tokens[Opening].is(tok::less) && Tokens[Closing].is(tok::greater, tok::greatergreater);
}

/// `(T) x` is one; `f(N) + 1` and `if (N) x` are not.
bool isCast(const TokenLog &Tokens, size_t First, size_t After) {
  return Tokens[First - 1].is(tok::l_paren) && Tokens[After].is(tok::r_paren) &&
         !Tokens[First - 2].is(tok::identifier, tok::kw_if, tok::kw_while, tok::kw_switch,
                               tok::kw_sizeof, tok::greater, tok::r_square) &&
         Tokens[After + 1].is(tok::identifier, tok::numeric_constant, tok::string_literal,
                              tok::char_constant, tok::l_paren, tok::amp, tok::kw_sizeof,
                              tok::kw_this, tok::tilde, tok::exclaim);
}

/// `T *p` starts a declaration; in `f(N * n)` and `x = N * n` it is a product.
bool isPointerType(const TokenLog &Tokens, size_t First, size_t After, Whereabouts In) {
  size_t Next = After;
  while (Tokens[Next].is(tok::star, tok::amp, tok::ampamp))
    ++Next;
  if (Next == After)
    return false;
  if (Tokens[Next].is(tok::r_paren, tok::comma, tok::greater, tok::greatergreater, tok::kw_const,
                      tok::kw_restrict, tok::kw_operator, tok::ellipsis))
    return true;
  if (!Tokens[Next].is(tok::identifier))
    return false;
  if (Tokens[First - 1].is(tok::l_paren, tok::comma))
    return In != Whereabouts::Statements || Tokens[First - 2].is(tok::kw_for, tok::kw_catch) ||
           Tokens[Next + 1].is(tok::equal);
  // It may also be the first value of a list, or the last of a `?:`.
  if (Tokens[First - 1].is(tok::l_brace, tok::colon) && In == Whereabouts::Statements)
    return Tokens[Next + 1].is(tok::equal) ||
           (Tokens[First - 1].is(tok::l_brace) && Tokens[Next + 1].is(tok::semi));
  return Tokens[First - 1].is(tok::eof, tok::semi, tok::r_brace, tok::l_brace, tok::colon) ||
         (In == Whereabouts::Declarations &&
          Tokens[First - 1].is(tok::r_paren, tok::greater, tok::string_literal));
}

bool isInBrackets(const TokenLog &Tokens, size_t At) {
  while (Tokens[--At].is(tok::identifier, tok::numeric_constant, tok::plus, tok::minus, tok::star,
                         tok::slash, tok::l_paren, tok::r_paren)) {
  }
  return Tokens[At].is(tok::l_square) && Tokens[At - 1].is(tok::identifier, tok::r_square);
}

} // namespace

bool isTypeKeyword(const TokenLog::Entry &Word) {
  return Word.is(tok::kw_void, tok::kw_char, tok::kw_short, tok::kw_int, tok::kw_long,
                 tok::kw_float, tok::kw_double, tok::kw_signed, tok::kw_unsigned, tok::kw_bool,
                 tok::kw__Bool, tok::kw_auto);
}

bool isMacroLike(const TokenLog::Entry &Word) {
  return Word.Name && (Word.text().starts_with("__") ||
                       (Word.text().size() > 1 && llvm::none_of(Word.text(), llvm::isLower)));
}

std::optional<size_t> afterTemplateArguments(const TokenLog &Tokens, size_t Opening) {
  if (!Tokens[Opening].is(tok::less))
    return std::nullopt;
  size_t At = Opening + 1;
  for (int Depth = 1; Depth > 0; ++At) {
    if (!mayBeInType(Tokens[At]) && !Tokens[At].is(tok::less, tok::greater, tok::greatergreater))
      return std::nullopt;
    Depth += Tokens[At].is(tok::less) - Tokens[At].is(tok::greater) -
             2 * Tokens[At].is(tok::greatergreater);
  }
  return At;
}

NameRole roleOf(const TokenLog &Tokens, size_t First, size_t Name, Whereabouts In) {
  const TokenLog::Entry Before = Tokens[First - 1], After = Tokens[Name + 1];
  if (After.is(tok::coloncolon))
    return NameRole::Scope;
  if (afterTemplateArguments(Tokens, Name + 1))
    return NameRole::Template;
  if (Before.is(tok::kw_case))
    return NameRole::Label;
  if (In == Whereabouts::Declarations && !After.is(tok::l_paren) && isInBrackets(Tokens, First))
    return NameRole::Length;
  // After a cast, Clang would accept nothing but a type in its place.
  if (In == Whereabouts::Statements && Before.is(tok::r_paren) &&
      After.is(tok::comma, tok::r_paren, tok::semi, tok::period, tok::arrow, tok::l_square,
               tok::plus, tok::minus, tok::slash, tok::pipe))
    return NameRole::Value;
  if (Before.is(tok::kw_public, tok::kw_protected, tok::kw_private) ||
      (Before.is(tok::colon) && Tokens[First - 3].is(tok::kw_class, tok::kw_struct)))
    return NameRole::Base;
  const bool IsType =
      After.is(tok::identifier, tok::kw_const, tok::kw_volatile, tok::kw_operator) ||
      Before.is(tok::kw_new, tok::kw_typename, tok::kw_typedef, tok::kw_const, tok::kw_volatile,
                tok::kw_static, tok::kw_extern, tok::kw_inline, tok::kw_virtual, tok::kw_mutable,
                tok::kw_register) ||
      isPointerType(Tokens, First, Name + 1, In) || isCast(Tokens, First, Name + 1) ||
      (!isMacroLike(Tokens[Name]) && isTemplateArgument(Tokens, First, Name + 1));
  // In `static f()`, C takes the type to be int.
  return IsType && (!After.is(tok::l_paren) || Before.is(tok::kw_new, tok::kw_typedef))
             ? NameRole::Type
             : NameRole::Unclear;
}

} // namespace cllint::tool
