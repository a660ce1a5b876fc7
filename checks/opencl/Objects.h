// The objects that the root has made or met, and what their creation says of them.
#pragma once

#include "opencl/Domain.h"
#include "program/Agreement.h"

namespace cllint::opencl {

class ObjectTable : Domain {
public:
  using Domain::Domain;

  /// The object that a value is the handle of. One that came from outside gets an entry too.
  const Object *of(Value Handle) const { return const_cast<ObjectTable *>(this)->edit(Handle); }
  /// Null if the symbol has no entry.
  const Object *known(Sym Id) const;
  /// In the order of their symbols.
  auto all() const { return llvm::make_second_range(Entries); }
  /// Two handles from outside are taken to differ if they came from different variables.
  bool areDistinct(const Object &A, const Object &B) const;
  /// True for the devices at two places in one list.
  bool areOtherEntries(Value A, Value B) const;
  /// True if every object that the value may be was made by the function that the site is in.
  bool areMadeBeside(Value Handle, SiteId Here) const;
  /// The variable that first held the object or mapping, or nothing.
  llvm::StringRef nameOf(const Entity &Of) const;

  Object *edit(Value Handle);
  /// Makes an entry if the symbol has none.
  Object &edit(Sym Id);
  Object &add(const Call &C, api::ObjectKind Kind, llvm::StringRef Noun);
  /// Carries out a call that returns a new object, or one that stores a list of them.
  Value create(const Call &C);
  void createList(const Call &C);
  /// Gives an object from outside what all those in its field agree on.
  void learn(Value Handle, ir::TextId Field, const program::Agreed &Agreed);
  /// Another object from outside may be this one.
  void noteOtherName(const Object &O) { Renamed.insert(O.Id); }
  void forgetFlags(Object &O);

private:
  void describeQueue(const Call &C, QueueData &New);
  void describeMemory(const Call &C, Object &New);
  void describePart(const Call &C, Object &New, Object &Whole);
  void linkIterations(const Call &C, Object &New);

  /// Node-based, so that pointers to entries stay valid, and ordered, so that output is stable.
  std::map<Sym, Object> Entries;
  /// By site, what its last two runs have made.
  llvm::DenseMap<SiteId, llvm::SmallVector<Object *, 2>> LatestMade;
  llvm::DenseSet<Sym> Renamed;
};

} // namespace cllint::opencl
