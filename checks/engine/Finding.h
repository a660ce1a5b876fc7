// What the analysis says.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <compare>
#include <optional>
#include <string>
#include <vector>

namespace cllint {

enum class Category : uint8_t {
  Correctness,
  Resource,
  Portability,
  Performance,
  /// Not a check's: a comment that suppresses nothing.
  Suppression,
};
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

/// Replaces text within one line.
struct Edit {
  Position Where;
  std::string Old, New;

  auto operator<=>(const Edit &) const = default;
};

struct Finding {
  Position Where;
  /// With its prefix: "opencl-leak".
  std::string Check;
  std::string Message;
  Category Kind = Category::Correctness;
  std::vector<Note> Notes;
  /// The one edit that surely mends it, if there is one.
  std::optional<Edit> Fix = std::nullopt;
  /// The function that it is in.
  std::string Function = {};
  /// If it is set, a check makes one finding for this place, however many callers lead there.
  Position Source = {};

  auto operator<=>(const Finding &) const = default;
};

// The members, for ir/Archive.h.
void fields(auto &Each, Position &P) { Each(P.File, P.Line, P.Column); }
void fields(auto &Each, Note &N) { Each(N.Where, N.Message); }
void fields(auto &Each, Edit &E) { Each(E.Where, E.Old, E.New); }
void fields(auto &Each, Finding &F) {
  Each(F.Where, F.Check, F.Message, F.Kind, F.Notes, F.Fix, F.Function, F.Source);
}

/// Sorts findings by position, and keeps one of those that a check makes at one position,
/// or for one source.
void normalize(std::vector<Finding> &Findings);

} // namespace cllint
