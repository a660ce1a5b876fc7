// How deep the check goes: whether a command's objects are known, and where they were lost if not.
#pragma once

#include "opencl/Domain.h"
#include "opencl/Tallies.h"

namespace cllint::opencl {

class DepthMeter : Domain {
public:
  using Domain::Domain;

  /// One for the site of each unmap, transfer and launch.
  auto all() const { return llvm::make_second_range(Entries); }
  void measure(const Call &C);

private:
  /// True if any object that the value may be passes the test.
  bool mayBe(Value Given, llvm::function_ref<bool(const Object &)> Test) const;
  bool isMappingKnown(const Call &C) const;
  void explain(const Call &C, Role Lost, Depth &Into) const;

  std::map<SiteId, Depth> Entries;
};

} // namespace cllint::opencl
