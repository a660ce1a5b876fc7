// All that the source file of a check needs.
#pragma once

#include "engine/Check.h"
#include "rules/Registry.h"

namespace cllint::rules {

using namespace engine;
using api::Role;
using ir::Rewrite;

/// A check's file ends with one of these.
template <typename CheckType> struct Register {
  explicit Register(Rule Described) {
    Described.Make = [] { return std::unique_ptr<Check>(new CheckType); };
    addRule(std::move(Described));
  }
};

} // namespace cllint::rules
