#include "support/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint {

void Text::append(const Text &More) {
  for (const Piece &Each : More.Pieces) {
    const bool Adds = Each.Is == Piece::Hole ? Pieces.empty() || Pieces.back().Is != Piece::Hole
                                             : !Each.Content.empty();
    if (Adds)
      Pieces.push_back(Each);
  }
}

std::optional<std::string> Text::whole() const {
  const auto IsKnown = [](const Piece &Each) { return Each.Is == Piece::Characters; };
  return llvm::all_of(Pieces, IsKnown) ? std::optional(ending()) : std::nullopt;
}

std::string Text::ending() const {
  std::string Known;
  for (const Piece &Each : Pieces) {
    if (Each.Is == Piece::Characters)
      Known += Each.Content;
    else
      Known.clear();
  }
  return Known;
}

} // namespace cllint
