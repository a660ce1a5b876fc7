// Tells a helper's own faults from those that a caller causes in it: an own fault also shows when
// the helper is run alone, with nothing known of its arguments.
#pragma once

#include "interpreter/Root.h"
#include <set>

namespace cllint::interpreter {

class OwnFaults {
public:
  explicit OwnFaults(const Setting &Given) : Given(Given) {}

  /// The fault's stack ends in the function. That is run once, when it is first asked about.
  bool has(const ir::Function &F, const report::FaultId &Fault);

private:
  const Setting Given;
  std::map<uint32_t, std::set<report::FaultId>> Found;
};

} // namespace cllint::interpreter
