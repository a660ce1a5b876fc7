// Counts lines as Clang does: each ends in LF, CR LF or CR.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace cllint::tool {

/// Both are included.
using LineRange = std::pair<uint32_t, uint32_t>;

class Lines {
public:
  explicit Lines(llvm::StringRef Text) {
    for (size_t At = 0; At < Text.size(); ++At)
      if (Text[At] == '\n' || (Text[At] == '\r' && !Text.substr(At + 1).starts_with("\n")))
        Starts.push_back(At + 1);
  }

  /// From 1.
  uint32_t lineAt(size_t Offset) const {
    return llvm::upper_bound(Starts, Offset) - Starts.begin();
  }
  size_t startOf(uint32_t Line) const {
    return Starts[std::clamp<size_t>(Line, 1, Starts.size()) - 1];
  }

private:
  std::vector<size_t> Starts{0};
};

} // namespace cllint::tool
