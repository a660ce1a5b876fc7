// Links the modules and runs the checks in workers, unless the cache has the answer.
#pragma once

#include "interpreter/Analysis.h"
#include "parse/Units.h"

namespace cllint::tool {

/// Takes the modules out of the units.
ir::Module link(Units &From, const Cache &Stored);

struct Analysed {
  interpreter::Result Found;
  /// By file, why a worker gave no result.
  std::map<std::string, std::string> Failures;
  bool WasCached = false;
  /// The kernels' sources and headers.
  std::vector<std::string> Read = {};
};

Analysed analyse(Units &From, const Project &P, const Options &Given,
                 llvm::ArrayRef<opencl::EnabledCheck> Checks, Cache &Stored);

} // namespace cllint::tool
