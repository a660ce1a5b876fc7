// The questions that one root puts to the catalog. While their answers stay the same, no change to
// a kernel's source bears on that root.
#pragma once

#include "kernels/Catalog.h"

namespace cllint::kernels {

struct Questions {
  /// By program, the kernels that were looked up in it.
  std::map<Program, std::set<std::string>> Kernels;
  /// The programs that were built.
  std::set<Program> Builds;

  bool empty() const { return Kernels.empty() && Builds.empty(); }
};

class Inquiry {
public:
  Inquiry(const Catalog &Of, Questions &Into) : Of(Of), Asked(Into) {}

  const Lookup &find(const Program &In, llvm::StringRef Name) {
    Asked.Kernels[In].emplace(Name);
    return Of.find(In, Name);
  }
  std::optional<SourceError> findError(const Program &In) {
    Asked.Builds.insert(In);
    return Of.findError(In);
  }

private:
  const Catalog &Of;
  Questions &Asked;
};

} // namespace cllint::kernels
