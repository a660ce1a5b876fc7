// Shared virtual memory. An allocation is an object that is its own host storage, so most of what
// holds for USE_HOST_PTR objects holds for it. Fine-grain memory needs no maps, and is given none.
#pragma once

#include "opencl/Domain.h"

namespace cllint::opencl {

class SharedMemory : Domain {
public:
  using Domain::Domain;

  /// The allocation that a pointer leads into.
  const Object *at(Value Pointer) const;
  /// Its mapping that was unmapped with no command on the memory since.
  const Mapping *justUnmapped(const Object &Svm) const;
  /// True for host storage that kernels may use in place.
  bool isOnDevice(Sym Storage) const { return OnDevice.contains(Storage); }

  Value allocate(const Call &C);
  void free(const Call &C);
  void map(const Call &C);
  void unmap(const Call &C);
  void noteCommandOn(const Object &Memory) { Facts.clear(JustUnmapped, Memory.Id); }
  /// A call is given the pointer as one to shared memory.
  void pass(Value Pointer);
  /// A call has read the storage, or has been told to keep it.
  void show(Sym Storage) { Shown.insert(Storage); }
  /// Shared memory can hold pointers to more of it, so a kernel's arguments do not tell what it
  /// writes. These two go before and after those arguments are dealt with.
  void beginLaunch();
  void endLaunch();

private:
  static constexpr Fact JustUnmapped{.Name = "just-unmapped"};

  void share(Object &Svm);
  const Object *adopt(Value Pointer);
  const Object *adoptForMapping(Value Pointer);
  bool mayReachKernel(Sym Storage) const;

  llvm::DenseSet<Sym> OnDevice, Shown;
};

} // namespace cllint::opencl
