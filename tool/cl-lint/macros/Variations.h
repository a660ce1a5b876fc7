// Further configurations, under which the branches are compiled that have an OpenCL call and were
// off so far. Unrelated macros share a configuration only if no function tests both, since nothing
// says that they may be set together.
#pragma once

#include "macros/Defaults.h"

namespace cllint::tool {

/// A branch with a call, and the source file through which it is to be read.
struct HiddenBranch {
  Stretch Which;
  size_t Main;
};

struct Variation {
  struct Need {
    Switches Set;
    /// The branches that it turns on or off.
    std::set<Stretch> Changed;
  };
  Configuration Under;
  std::vector<Need> Needs = {};
  /// The files to parse again, and those that the macros change too but that are left out.
  std::set<size_t> Files = {}, Stale = {};
};

struct Variations {
  std::vector<Variation> All;
  /// The branches that no build can have.
  std::set<Stretch> Impossible;
};

/// `Parsed` has the premises of each file that was parsed under `Base`.
Variations planVariations(const Project &P, const Configuration &Base,
                          llvm::ArrayRef<HiddenBranch> Hidden, llvm::ArrayRef<size_t> Parsed,
                          llvm::function_ref<Premises(size_t)> PremisesOf);

} // namespace cllint::tool
