// Links the modules and runs the checks in workers, unless the cache has the answer.
#pragma once

#include "interpreter/Analysis.h"
#include "parse/Units.h"
#include <set>

namespace cllint::tool {

ir::Module link(llvm::ArrayRef<const Unit *> From, const Cache &Stored);

struct Analysed {
  interpreter::Result Found;
  /// By file, why a worker gave no result.
  std::map<std::string, std::string> Failures;
  bool WasCached = false;
  /// The kernels' sources and headers.
  std::vector<std::string> Read = {};
  /// Unless it was cached: all the roots, and those that had no earlier result that holds.
  size_t Roots = 0, RootsRun = 0;
};

/// By file, some functions. If there are any, only the roots that lead to them are run.
using Focus = std::map<std::string, std::set<LineRange>>;

struct Analyser {
  Analysed operator()(llvm::ArrayRef<const Unit *> Program, const Focus &On = {},
                      const Configuration &Under = {}) const;

  const Project &P;
  const Options &Given;
  llvm::ArrayRef<opencl::EnabledCheck> Checks;
  Cache &Stored;
};

} // namespace cllint::tool
