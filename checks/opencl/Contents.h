// Transfers, and the ties between memory objects and the host memory that they were made over.
#pragma once

#include "opencl/Mappings.h"

namespace cllint::opencl {

/// A USE_HOST_PTR object whose storage an access touches, or the shared virtual memory itself.
struct Borrower {
  const Object *Buffer;
  /// Its mappings that may cover the access.
  OpenMappings Through;

  bool isUnmapped() const { return Through.isNone(); }
};

class MemoryContents : Domain {
public:
  using Domain::Domain;

  /// The USE_HOST_PTR objects that were made over the storage that a pointer leads into.
  llvm::SmallVector<const Object *, 2> lentTo(Value Pointer) const;
  llvm::SmallVector<Borrower, 1> borrowers(const HostAccess &Access) const;
  /// True for a read into, or a write from, the matching part of a USE_HOST_PTR object's storage,
  /// which is how the two copies are brought into step without a map.
  bool isOwnStorage(const Call &C, Role HostSide) const;

  // These are about all paths, and need no case.
  bool wasEverLent(Sym Storage) const { return EverLent.contains(Storage); }
  /// How often a command has used it, or a kernel was given it.
  unsigned timesUsed(const Object &Memory) const { return Uses.lookup(Memory.Id); }
  /// True if accesses through the pointer, and its end, have to be passed on to the model.
  bool isWatched(Value Address) const;

  void lend(Sym Storage, const Object &To);
  void countUse(const Object &Memory) { ++Uses[Memory.Id]; }
  void access(const HostAccess &Access);
  void access(const DeviceAccess &Access);
  void transfer(const Call &C);
  void migrate(const Call &C);
  /// A native kernel, another API or a command buffer gets the call's objects, and may write them.
  void handOver(const Call &C);
  /// A command buffer runs, and may write any object.
  void replay();
  void endStorage(const HostEnd &End);
  /// OpenCL may have put the object's contents into the host memory behind it.
  void refreshStorage(const Object &Memory);
  /// Code that is not followed may have changed the object's contents.
  void forget(const Object &Memory);
  /// What such code does to host storage, it does to the objects that were made over it.
  void forgetStorage(Sym Storage);

private:
  /// Of host storage, by object: 1 while that object was made over it.
  static constexpr Fact Lent{
      .Name = "lent", .IndexedBy = Fact::Index::Symbol, .Lives = Fact::Lifetime::UntilStorageEnds};

  void transfer(const Call &C, Role Side);

  llvm::DenseSet<Sym> EverLent;
  llvm::DenseMap<Sym, unsigned> Uses;
};

} // namespace cllint::opencl
