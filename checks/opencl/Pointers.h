// What a call does with the host memory and the callbacks that its arguments point to.
#pragma once

#include "opencl/Domain.h"

namespace cllint::opencl {

/// Where a callback was set, and its user data if that is a constant.
struct Registration {
  Site Where;
  std::optional<int64_t> UserData;
  /// It runs when the object that it is given has been destroyed.
  bool IsDestructor;
};

class PointerArguments : Domain {
public:
  using Domain::Domain;

  /// The functions that were registered as callbacks which must not block.
  const std::map<uint32_t, Registration> &callbacks() const { return Callbacks; }
  void follow(const Call &C);

private:
  void follow(const Call &C, const ir::Argument &Given, Value Pointer);
  void touch(const Call &C, const ir::Argument &Given, Value Pointer, HostAccess::Kind How,
             Value Size);
  Value versionOf(const Call &C);

  std::map<uint32_t, Registration> Callbacks;
  /// What each listing of platforms or devices has found.
  llvm::DenseMap<uint64_t, Value> Listings;
};

} // namespace cllint::opencl
