// A string that a program puts together, as far as it is known.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cllint {

struct Piece {
  enum Kind : uint8_t {
    Characters,
    /// The contents of the file whose path ends in `Content`.
    File,
    /// Anything, or nothing.
    Hole,
  };
  Kind Is = Hole;
  std::string Content = {};
  /// The `ir::TextId` of the literal that they come from, if any, and where in it they start.
  uint32_t Literal = 0;
  uint32_t Start = 0;

  auto operator<=>(const Piece &) const = default;
};

struct Text {
  std::vector<Piece> Pieces;

  void append(const Text &More);
  /// Nothing unless every character is known.
  std::optional<std::string> whole() const;
  /// The known characters after the last that are not.
  std::string ending() const;
  bool isUnknown() const { return Pieces.size() == 1 && Pieces[0].Is == Piece::Hole; }

  static Text unknown() { return {{Piece()}}; }
  static Text of(std::string Characters) { return {{{Piece::Characters, std::move(Characters)}}}; }

  auto operator<=>(const Text &) const = default;
};

void fields(auto &Each, Piece &P) { Each(P.Is, P.Content, P.Literal, P.Start); }
void fields(auto &Each, Text &T) { Each(T.Pieces); }

} // namespace cllint
