// Tells a helper's own faults from those that a caller causes in it: an own fault also shows when
// the helper is run alone, with nothing known of its arguments.
#pragma once

#include "engine/Reporter.h"
#include "engine/run/Coverage.h"
#include <set>

namespace cllint::engine {

class OwnFaults {
public:
  OwnFaults(const Coverage &Known, const kernels::Catalog &Kernels,
            llvm::ArrayRef<EnabledCheck> Checks)
      : Known(Known), Kernels(Kernels), Checks(Checks) {}

  /// The trace ends in the function. It is run once, when it is first asked about.
  bool has(const ir::Function &F, const Trace &Fault);

private:
  const Coverage &Known;
  const kernels::Catalog &Kernels;
  const llvm::ArrayRef<EnabledCheck> Checks;
  std::map<uint32_t, std::set<Trace>> Found;
};

} // namespace cllint::engine
