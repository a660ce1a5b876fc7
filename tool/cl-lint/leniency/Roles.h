// Tells from the tokens around it what kind of thing an undeclared name must be.
#pragma once

#include "frontend/recovery/Tokens.h"

namespace cllint::tool {

enum class NameRole : uint8_t {
  Unclear,
  Value,
  Type,
  Base,
  Template,
  Scope,
  /// The constant of a `case`, and that in the size of an array outside a function.
  Label,
  Length,
};

/// Where the parser is.
enum class Whereabouts : uint8_t { Declarations, Parameters, Statements };

/// The name may have qualifiers, which start at `First`.
NameRole roleOf(const frontend::TokenLog &Tokens, size_t First, size_t Name, Whereabouts In);

/// `int`, `unsigned` and the like.
bool isTypeKeyword(const frontend::TokenLog::Entry &Word);
/// True for a name in capitals, or with two underscores in front.
bool isMacroLike(const frontend::TokenLog::Entry &Word);
/// If template arguments open at this token, the one after them.
std::optional<size_t> afterTemplateArguments(const frontend::TokenLog &Tokens, size_t Opening);

} // namespace cllint::tool
