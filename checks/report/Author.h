// A check, as the reports know it.
#pragma once

#include "report/Finding.h"
#include <functional>

namespace cllint::report {

struct Author {
  /// With its prefix: "opencl-leak".
  std::string Name;
  Category Kind;
  /// Whether the configuration wants its findings in a file.
  std::function<bool(llvm::StringRef)> Covers = [](llvm::StringRef) { return true; };
  /// It runs, so that the analysis takes the same course, but nobody wants its findings.
  bool IsSilent = false;
};

} // namespace cllint::report
