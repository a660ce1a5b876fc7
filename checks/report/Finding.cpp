#include "report/Finding.h"

#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cllint {

llvm::StringRef nameOf(Category Of) {
  constexpr llvm::StringRef Names[] = {"correctness", "resource",    "portability",
                                       "performance", "suppression", "coverage"};
  return Names[static_cast<size_t>(Of)];
}

Place Finding::place() const {
  const auto Found = std::ranges::find(Route, Where, &Place::Where);
  return Found == Route.end() ? Place{Where} : *Found;
}

void normalize(std::vector<Finding> &Findings) {
  const auto Fault = [](const Finding &F) {
    return std::tie(F.Where, F.Check, F.Route.front().Where);
  };
  // Of several routes to one fault, the shortest is kept.
  llvm::sort(Findings, [&](const Finding &A, const Finding &B) {
    return std::forward_as_tuple(Fault(A), A.Notes.size(), A) <
           std::forward_as_tuple(Fault(B), B.Notes.size(), B);
  });
  for (Finding &Next : std::exchange(Findings, {})) {
    if (Findings.empty() || Fault(Findings.back()) != Fault(Next)) {
      Findings.push_back(std::move(Next));
      continue;
    }
    Finding &Kept = Findings.back();
    if (Kept.Fix != Next.Fix)
      Kept.Fix.reset();
    for (Place &Each : Next.Route)
      if (!llvm::is_contained(Kept.Route, Each))
        Kept.Route.push_back(std::move(Each));
  }
  std::set<std::pair<std::string, Position>> Told;
  std::erase_if(Findings, [&](const Finding &F) {
    return F.Source.Line && !Told.emplace(F.Check, F.Source).second;
  });
}

} // namespace cllint
