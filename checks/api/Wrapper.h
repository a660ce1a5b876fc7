// A project's function that stands for an API call, as its configuration describes it.
#pragma once

#include "api/Api.h"
#include <optional>
#include <string>

namespace cllint::api {

struct Wrapper {
  /// Where one argument of the API call comes from.
  struct Source {
    enum Kind : uint8_t { Unknown, Constant, Argument, AddressOfArgument };
    Kind Is = Unknown;
    /// The constant, or the position of the wrapper's argument, from 0.
    int64_t Number = 0;
  };

  /// Qualified, as in "OclLib::release".
  std::string Name;
  const Function *Calls = nullptr;
  std::vector<Source> Arguments;
  /// The argument through which the call's result is stored, if it is not returned.
  std::optional<unsigned> ResultThrough;
};

} // namespace cllint::api
