// The options of a program's build.
#pragma once

#include "support/Text.h"

namespace cllint::api {

/// Says what is wrong with the first option that no compiler takes; nothing if there is none.
/// Vendors have options of their own, so an unknown one counts only if it is nearly a standard one.
std::string findBadOption(const Text &Options);

} // namespace cllint::api
