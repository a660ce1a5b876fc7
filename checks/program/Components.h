// A library is a program whose `main` is missing. Its components are the classes, the structs and
// the files' globals that keep OpenCL objects from one call to the next, each with the functions
// that work on it. This finds them, and the orders in which a caller would call those functions.
#pragma once

#include "program/WholeProgram.h"
#include "llvm/ADT/BitVector.h"

namespace cllint::program {

/// A function that works on a component.
struct Member {
  /// In the order in which they come in an object's life.
  enum Stage : uint8_t { Constructs, SetsUp, Works, Other, Closes, Destroys };
  uint32_t Function;
  Stage Is = Other;
  /// No other member calls it, the constructors and the destructor aside.
  bool IsEntry = true;
  /// By slot, whether it or a callee names that.
  llvm::BitVector Uses = llvm::BitVector();
};

/// Some calls on one object, of which the last is checked.
struct Sequence {
  /// The constructor comes first, if there is one.
  std::vector<const Member *> Before;
  const Member *Subject = nullptr;
  bool Twice = false;
  /// Called between the two.
  const Member *Between = nullptr;
};

struct Component {
  /// Its record, and then the bases that start where it does. None for a file's globals.
  std::vector<ir::TextId> Records;
  std::vector<ir::Slot> Slots;
  std::vector<Member> Members;
  /// By slot: code that is no part of the component names it; such code may put a new object there.
  llvm::BitVector Shared, Replaced;

  /// The variable that points to the object in one of its functions, or `ir::NoIndex`.
  uint32_t receiverIn(const ir::Function &F) const;
};

std::vector<Component> findComponents(const WholeProgram &Program);

/// The least that has to come before an entry, so that it finds the objects that it uses. There is
/// one for each of a few constructors. `IsRepeated`: the code shows that it is called in a loop.
std::vector<Sequence> sequencesFor(const Member &Subject, bool IsRepeated, const Component &Of,
                                   const WholeProgram &Program);

/// The same calls with one more, in every way that might keep a fault from happening. `IsLoss`: the
/// fault is a release or an unmap that is missing.
std::vector<Sequence> remediesFor(const Sequence &Faulty, bool IsLoss, const Component &Of,
                                  const WholeProgram &Program);

} // namespace cllint::program
