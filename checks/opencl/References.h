// Counting the program's references to objects, and the queries that hand objects out.
#pragma once

#include "opencl/Domain.h"

namespace cllint::opencl {

/// Who has had a hand in an object's references, on any path.
struct Ownership {
  /// The program itself holds a reference, not only the C++ bindings.
  bool IsRaw = false;
  /// It has called a retain function on it, or unseen code that may be one.
  bool IsRetained = false;
  /// The query that lent it to the program, and the call by which the bindings took it over.
  CallId BorrowedBy = NoCall, AdoptedBy = NoCall;
  /// The paths on which the program itself has released it.
  Guard Released = Never;
};

class ReferenceCounts : Domain {
public:
  using Domain::Domain;

  Ownership of(const Object &O) const { return Owners.lookup(O.Id); }
  /// True if the object was made on this path.
  bool exists(const Object &O) const { return M.pick(Facts.get(Count, O.Id)); }
  /// True if the program surely holds a reference to it.
  bool isLive(const Object &O) const {
    return !mode().undoes(O.MadeBy) && Facts.number(Count, O.Id) > 0;
  }
  /// True if the object exists on this path and has had its last release, or was lost.
  bool hasEnded(const Object &O) const;
  /// The call that gave up the last reference. An object from outside is taken to have one.
  CallId releasedBy(const Object &O) const;
  /// True if the program has retained it, or an object of its kind that it may be a new name for.
  bool mayBeRetained(const Object &O) const;
  /// True if the program has no more than a query has lent it.
  bool isOnlyBorrowed(const Object &O) const;

  // These are about all the current paths, and need no case.
  bool isReleasedOnEveryPath(Sym Id) const {
    return V.asConstant(Facts.get(Released, Id)).has_value();
  }
  /// The paths on which the program holds a reference.
  Guard whereHeld(Sym Id) const;

  /// The call has made the object.
  void begin(const Call &C, const Object &New);
  void retain(const Call &C);
  void release(const Call &C, const Object &O) { change(C, O, -1); }
  /// A query can hand back an object under a new name, or tell the program how things stand.
  void query(const Call &C);
  /// The program may retain it where the root does not see that.
  void takeAsRetained(Sym Id) { Owners[Id].IsRetained = true; }
  /// Code that is not followed may retain or release it.
  void escape(Sym Id);

private:
  /// Of an object that the root has made.
  static constexpr Fact Count{.Name = "references",
                              .Overflows = Fact::Overflow::IsReported,
                              .Widens = Fact::Widen::SharesOwner};
  /// Of an object from outside: its retains less its releases.
  static constexpr Fact Balance{.Name = "balance"};
  /// The call that gave up the last reference.
  static constexpr Fact Released{.Name = "released-by"};

  /// A root that starts in the middle of a function does not know what its branches test, so it
  /// judges a variable from before only where no branch has come between.
  bool followsItsRelease(const Object &O) const;
  /// True if a loop has come round to the running call since then, with a handle from outside that
  /// the program takes to be optional. Nothing shows that it is ever set on those paths.
  bool isOptionalInLoop(const Object &O, CallId Release) const;
  void change(const Call &C, const Object &O, int By);
  void changeBalance(const Call &C, const Object &O, int By);
  Value typeOf(const Object &Memory);
  void lend(const Call &C, Value Handle, api::ObjectKind Kind);

  llvm::DenseMap<Sym, Ownership> Owners;
  EnumSet<api::ObjectKind> RetainedKinds;
};

} // namespace cllint::opencl
