// Maps and unmaps. Each map gives a view: a block of host memory with a symbol of its own.
#pragma once

#include "opencl/Domain.h"

namespace cllint::opencl {

struct OpenMappings {
  llvm::SmallVector<const Mapping *, 2> Known;
  /// Code that is not followed may have opened more.
  bool MaybeOthers = false;

  bool isNone() const { return Known.empty() && !MaybeOthers; }
  /// Null unless there is surely just one.
  const Mapping *only() const { return Known.size() == 1 && !MaybeOthers ? Known[0] : nullptr; }
};

class MappingTable : Domain {
public:
  using Domain::Domain;

  /// The mapping that a pointer leads into.
  const Mapping *at(Value Pointer) const { return known(baseOf(Pointer)); }
  const Mapping *known(Sym Id) const;
  auto all() const { return llvm::make_second_range(Entries); }
  bool isOpen(const Mapping &Of) const { return Facts.number(Status, Of.Id) == Open; }
  /// None while it is open, or if that is not known.
  SiteId unmappedAt(const Mapping &Of) const {
    return mode().undoes(Of.UnmappedBy) ? NoSite : Facts.id<SiteId>(Status, Of.Id);
  }
  /// True if code that is not followed, or a wrong unmap, may have ended it.
  bool isInDoubt(const Mapping &Of) const { return M.pick(Facts.get(Status, Of.Id)) == Unknown; }
  OpenMappings openOn(const Object &Buffer) const;
  /// Another mapping, still open, that may have the same address as this unmapped one.
  const Mapping *openTwin(const Mapping &Of) const;

  // These are about all paths, and need no case.
  unsigned timesMapped(const Object &Buffer) const { return Maps.lookup(Buffer.Id); }
  bool mayBeMapped(const Object &Buffer) const { return !Facts.indexes(Mapped, Buffer.Id).empty(); }
  Guard whereOpen(Sym Id) const;

  // The calls on buffers and images.
  Value map(const Call &C);
  void unmap(const Call &C);
  /// `Buffer` is null if it is not known.
  Mapping &open(const Call &C, const Object *Buffer, Value Offset);
  void close(const Mapping &Region, const Call &By) { end(Region, By, V.constant(By.Where)); }
  /// The call may have ended it, so nothing more is said of it.
  void closePerhaps(const Mapping &Region, const Call &By) { end(Region, By, Unknown); }
  void touch(Sym Id);

  /// Code that is not followed uses the pointer, but is known to leave the unmap to its caller.
  /// False if it is no mapping's.
  bool lend(Value Pointer);
  /// Such code is given the pointer.
  void escape(const Mapping &Region, Escape How);
  /// Such code may have mapped the object, or unmapped it. `EvenPrivate`: also the mappings whose
  /// pointer the root has kept to itself.
  void forget(const Object &Buffer, bool EvenPrivate = true);
  void allowOthers(const Object &Buffer) { Facts.set(Mapped, Buffer.Id, Unknown); }

private:
  /// Of a mapping: `Open`, or the site of its unmap.
  static constexpr Fact Status{.Name = "unmapped-at",
                               .Overflows = Fact::Overflow::IsReported,
                               .Widens = Fact::Widen::SharesOwner};
  static constexpr int64_t Open = -1;
  /// Of a memory object, by mapping: 1 while that is open. At `NoSym`, `Unknown` if there may be
  /// others. The owner `NoSym` has the mappings that came from outside.
  static constexpr Fact Mapped{.Name = "mapped", .IndexedBy = Fact::Index::Symbol};

  void touchUnseen(const Mapping &Region);
  void forget(const Mapping &Region);
  void end(const Mapping &Region, const Call &By, Value NewStatus);
  bool isClearedTooEarly(const Unmap &U) const;
  void closeCandidates(const Unmap &U);
  void adopt(const Unmap &U);

  std::map<Sym, Mapping> Entries;
  llvm::DenseMap<Sym, unsigned> Maps;
};

} // namespace cllint::opencl
