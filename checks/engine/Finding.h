// What the analysis says.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <compare>
#include <string>
#include <vector>

namespace cllint {

enum class Category : uint8_t { Correctness, Resource, Portability, Performance };
llvm::StringRef nameOf(Category Of);

struct Position {
  std::string File;
  uint32_t Line = 0;
  uint32_t Column = 0;

  auto operator<=>(const Position &) const = default;
};

struct Note {
  Position Where;
  std::string Message;

  auto operator<=>(const Note &) const = default;
};

struct Finding {
  Position Where;
  /// With its prefix: "opencl-leak".
  std::string Check;
  std::string Message;
  Category Kind = Category::Correctness;
  std::vector<Note> Notes;

  auto operator<=>(const Finding &) const = default;
};

/// Sorts findings by position, and keeps one of those that a check makes at one position.
void normalize(std::vector<Finding> &Findings);

} // namespace cllint
