// A check as a front end has chosen it, before any root is run.
#pragma once

#include "report/Author.h"
#include <memory>

namespace cllint::opencl {

class Check;

struct EnabledCheck : report::Author {
  /// Makes the instance for one root.
  std::function<std::unique_ptr<Check>()> Make;
  /// It wants to hear of what is lost after a call has failed. Looking for that changes the course
  /// of the analysis, so such checks get a run of their own.
  bool SeeksLossesAfterFailure = false;
};

} // namespace cllint::opencl
