// A place in a source file.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace cllint {

struct Position {
  std::string File;
  uint32_t Line = 0;
  uint32_t Column = 0;
  /// Tells apart the parts of a macro's body, which all lie where the macro is used; else 0.
  uint32_t Expansion = 0;

  auto operator<=>(const Position &) const = default;
};

void fields(auto &Each, Position &P) { Each(P.File, P.Line, P.Column, P.Expansion); }

} // namespace cllint
