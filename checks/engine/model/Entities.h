// The things that the model tracks. What is here never changes from path to path; what does is a
// `Fact` in the store.
#pragma once

#include "engine/core/Machine.h"

namespace cllint::engine {

/// The known bits of a set of flags.
struct Bits {
  uint64_t Ones = 0, Zeros = 0;

  bool has(uint64_t All) const { return (Ones & All) == All; }
  bool hasAny(uint64_t Of) const { return Ones & Of; }
  bool lacks(uint64_t All) const { return (Zeros & All) == All; }
  /// Of the bits in `Among`, just `Wanted` is set.
  bool is(uint64_t Wanted, uint64_t Among) const { return has(Wanted) && lacks(Among & ~Wanted); }
};

/// One point at which the program lost its hold on something that it had to give back.
struct LossRecord {
  SiteId At;
  Guard When;
  /// The paths, met there or later, on which it was given back.
  Guard Spared;
  bool AtExit, AfterFailure, ByRelease;
};

/// What has to be given back: a reference, or a mapping.
struct Obligation {
  Sym Id = 0;
  /// 0 if it was made before the root began.
  SiteId MadeAt = 0;
  CallId MadeBy = 0;
  /// How the first call that was given it spelled it.
  ir::TextId Spelling = 0;
  /// The paths on which it was given back or handed on, and those on which it was lost.
  Guard Settled = Never, Lost = Never;
  /// The paths on which the root returned with it still in reach.
  Guard Kept = Never;
  llvm::SmallVector<LossRecord, 0> Losses;
};

struct Object : Obligation {
  api::ObjectKind Kind = api::ObjectKind::None;
  llvm::StringRef Noun;
  /// The program itself holds a reference, not only the C++ bindings.
  bool Raw = false;
  Value Context = Unknown;
  /// A kernel's program, an event's queue.
  Value Source = Unknown;
  /// The paths on which the program itself has released it.
  Guard Released = Never;
  /// What its creation site made in the previous iteration of `Loop`, and in the next.
  llvm::SmallVector<const Object *, 1> Predecessors, Successors;
  SiteId Loop = 0;

  // Memory objects.
  Bits Flags;
  Value Size = Unknown;
  /// Equal for objects of equal size: a buffer's size, or a number made of an image's dimensions.
  Value Extent = Unknown;
  /// The storage of a USE_HOST_PTR object; `Absent` for any other.
  Value Storage = Absent;
  Object *Parent = nullptr;
  llvm::SmallVector<const Object *, 0> Children;
  /// How often, on all paths together, it was mapped, and used by a command or a kernel.
  unsigned Maps = 0, Uses = 0;

  /// The command of an event.
  CallId Command = 0;

  /// The object whose memory this one is, or is a part of.
  const Object &whole() const { return Parent ? Parent->whole() : *this; }
};

struct Mapping : Obligation {
  /// Null if the buffer is not known.
  const Object *Buffer = nullptr;
  Bits Flags;
  Value Offset = Unknown, Size = Unknown;
  /// Its latest unmap on any path.
  CallId UnmappedBy = 0;
  /// A container or a smart pointer has the pointer too.
  bool Shared = false;
};

/// One OpenCL call being interpreted. Arguments are found by role.
class Call {
public:
  Call(const Machine &M, const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments, SiteId Where,
       CallId Id)
      : Function(Code.api()), Code(Code), Arguments(Arguments), Where(Where), Id(Id), M(M) {}

  const ir::Argument *find(api::Role Wanted) const;
  bool has(api::Role Wanted) const { return find(Wanted); }
  /// `Unknown` if there is no such argument.
  Value operator[](api::Role Wanted) const;
  /// The user's name for an argument, or nothing.
  llvm::StringRef spelling(api::Role Of) const;
  /// The function's name as the user wrote it.
  llvm::StringRef name() const { return M.text(Code.Spelling); }
  /// True if the argument is written as a constant.
  bool isLiteral(api::Role Of) const {
    return has(Of) && Code.Operands[find(Of) - Code.Arguments.data()].Is == ir::Operand::Constant;
  }
  /// The named constant in a flags argument that belongs to another bit field, or nothing.
  llvm::StringRef strayConstant(api::Role In) const;

  const api::Function &Function;
  const ir::Instruction &Code;
  const llvm::ArrayRef<Value> Arguments;
  const SiteId Where;
  const CallId Id;

private:
  const Machine &M;
};

} // namespace cllint::engine
