// All that the source file of a check needs.
#pragma once

#include "opencl/Check.h"
#include "rules/Registry.h"

namespace cllint::rules {

using namespace opencl;
using ir::Rewrite;

/// A check's file ends with one of these.
template <typename CheckType> struct Register {
  explicit Register(Rule Described) {
    Described.HasOptions = std::is_constructible_v<CheckType, Options>;
    Described.Make = [](const Options &Given) -> std::unique_ptr<Check> {
      if constexpr (std::is_constructible_v<CheckType, Options>)
        return std::make_unique<CheckType>(Given);
      else
        return std::make_unique<CheckType>();
    };
    addRule(std::move(Described));
  }
};

} // namespace cllint::rules
