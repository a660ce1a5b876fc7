// What the analysis says.
#pragma once

#include "support/Position.h"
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
  /// Not a check's: OpenCL code that was not checked.
  Coverage,
};
llvm::StringRef nameOf(Category Of);

/// What a step does to a memory object, which decides who owns it next.
enum class Handover : uint8_t { None, Create, Transfer, Launch, Map, Unmap, Release };

struct Note {
  Position Where;
  std::string Message;
  /// Its rank in time among the finding and its notes, from 1; 0 for one that tells of no event.
  uint32_t Step = 0;
  Handover Does = Handover::None;

  auto operator<=>(const Note &) const = default;
};

/// Replaces text within one line.
struct Edit {
  Position Where;
  std::string Old, New;

  auto operator<=>(const Edit &) const = default;
};

/// A statement or a call, and the function that it is in.
struct Place {
  Position Where;
  std::string Function = {};
  uint32_t FirstLine = 0, LastLine = 0;

  auto operator<=>(const Place &) const = default;
};

struct Finding {
  Position Where;
  /// With its prefix: "opencl-leak".
  std::string Check;
  std::string Message;
  Category Kind = Category::Correctness;
  std::vector<Note> Notes = {};
  /// The one edit that surely mends it, if there is one.
  std::optional<Edit> Fix = std::nullopt;
  /// The faulty statement, and then the calls that it is a fault through. `Where` is one of these,
  /// and may become another as callers come and go.
  std::vector<Place> Route = {};
  /// If it is set, a check makes one finding for this place, however many callers lead there.
  Position Source = {};
  /// As for a note.
  uint32_t Step = 0;
  Handover Does = Handover::None;

  /// The entry of `Route` for `Where`.
  Place place() const;
  auto operator<=>(const Finding &) const = default;
};

// The members, for support/Archive.h.
void fields(auto &Each, Note &N) { Each(N.Where, N.Message, N.Step, N.Does); }
void fields(auto &Each, Edit &E) { Each(E.Where, E.Old, E.New); }
void fields(auto &Each, Place &P) { Each(P.Where, P.Function, P.FirstLine, P.LastLine); }
void fields(auto &Each, Finding &F) {
  Each(F.Where, F.Check, F.Message, F.Kind, F.Notes, F.Fix, F.Route, F.Source, F.Step, F.Does);
}

/// Sorts findings by position, and makes one of those that a check has for one fault at one
/// position, or for one source.
void normalize(std::vector<Finding> &Findings);

} // namespace cllint
