// Which objects and mappings hold undefined contents, and where commands have carried those.
#pragma once

#include "opencl/Domain.h"

namespace cllint::opencl {

class UndefinedContents : Domain {
public:
  using Domain::Domain;

  /// True while nothing has been put into the object, or into any part of its memory.
  bool isIn(const Object &Memory) const { return Facts.number(Empty, Memory.whole().Id) == 1; }
  /// True until something is stored into a mapping whose contents began undefined.
  bool isIn(const Mapping &Region) const { return Facts.number(Empty, Region.Id) == 1; }
  /// The objects whose undefined contents a command would read from this one.
  Origins readFrom(const Object &Memory) const;
  /// By object or host storage, those whose undefined contents have gone into it, on any path.
  const llvm::DenseMap<Sym, Origins> &carriers() const { return Carriers; }

  void begin(const Entity &New) { Facts.setNumber(Empty, New.Id, 1); }
  /// Something has been put into it, or may have been.
  void fill(const Entity &Filled) { Facts.clear(Empty, Filled.Id); }
  void write(const HostAccess &Access);
  void transfer(const Call &C);
  void spread(const UndefinedFlow &Flow);

private:
  static constexpr Fact Empty{.Name = "undefined",
                              .Widens = Fact::Widen::KeepsFirstChange,
                              .Lives = Fact::Lifetime::UntilContentsEscape};

  llvm::DenseMap<Sym, Origins> Carriers;
};

} // namespace cllint::opencl
