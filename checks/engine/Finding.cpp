#include "engine/Finding.h"

#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cllint {

llvm::StringRef nameOf(Category Of) {
  constexpr llvm::StringRef Names[] = {"correctness", "resource", "portability", "performance",
                                       "suppression"};
  return Names[static_cast<size_t>(Of)];
}

void normalize(std::vector<Finding> &Findings) {
  // Of several routes to one fault, the shortest story is kept.
  const auto Rank = [](const Finding &F) {
    return std::tuple<const Position &, const std::string &, size_t, const Finding &>(
        F.Where, F.Check, F.Notes.size(), F);
  };
  llvm::sort(Findings, [&](const Finding &A, const Finding &B) { return Rank(A) < Rank(B); });
  const auto Same = [](const Finding &A, const Finding &B) {
    return A.Where == B.Where && A.Check == B.Check;
  };
  Findings.erase(llvm::unique(Findings, Same), Findings.end());
  std::set<std::pair<std::string, Position>> Told;
  std::erase_if(Findings, [&](const Finding &F) {
    return F.Source.Line && !Told.emplace(F.Check, F.Source).second;
  });
}

} // namespace cllint
