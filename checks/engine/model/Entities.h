// The things that the model tracks. What is here never changes from path to path; what does is a
// `Fact` in the store.
#pragma once

#include "api/Flags.h"
#include "engine/core/Machine.h"
#include "kernels/Catalog.h"
#include "llvm/ADT/BitVector.h"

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
  /// Its last holder was given another value.
  bool ByStore = false;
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

struct Object;

/// Something that a queue carries out, or a user event, which commands can wait for alike.
struct Command {
  Sym Id;
  /// Its position among the root's commands.
  size_t Index;
  CallId MadeBy;
  SiteId Where;
  /// Null if it is not known. For a user event, the event itself.
  const Object *Queue = nullptr;
  bool IsUserEvent = false;
  /// The commands that may be complete before it starts, on any path.
  llvm::BitVector After = llvm::BitVector();

  bool follows(const Command &Earlier) const {
    return Earlier.Index >= After.size() || After[Earlier.Index];
  }
};

/// An OpenCL object, or an allocation of shared virtual memory, whose symbol is its address.
struct Object : Obligation {
  api::ObjectKind Kind = api::ObjectKind::None;
  llvm::StringRef Noun;
  /// The program itself holds a reference, not only the C++ bindings.
  bool Raw = false;
  /// Code that is not followed has had it, on some path.
  bool Escaped = false;
  /// `Absent` for the default context of the bindings.
  Value Context = Unknown;
  /// The query that lent it to the program, and the call by which the bindings took it over.
  CallId BorrowedBy = 0, AdoptedBy = 0;
  /// A kernel's program, an event's queue.
  Value Source = Unknown;
  /// For an object from outside, the field or global that it was read from, if all its stores are
  /// known.
  ir::TextId Field = 0;
  /// The paths on which the program itself has released it.
  Guard Released = Never;
  /// What its creation site made in the previous iteration of `Loop`, and in the next.
  llvm::SmallVector<const Object *, 1> Predecessors, Successors;
  SiteId Loop = 0;

  /// Of a memory object or a queue.
  Bits Flags;

  // Memory objects.
  Value Size = Unknown;
  /// Equal for objects of equal size: a buffer's size, or a number made of an image's dimensions.
  Value Extent = Unknown;
  /// The storage of a USE_HOST_PTR object; `Absent` for any other.
  Value Storage = Absent;
  /// What a COPY_HOST_PTR object was copied from.
  Value CopiedFrom = Absent;
  /// Code or a device out of sight may use that memory, or the root's caller may.
  bool SourceIsLost = false;
  /// The stores to that memory, and whether each has turned out to serve another purpose.
  std::map<SiteId, bool> SourceChanges;
  /// The statement that last read that memory, and the stores that only this read has excused.
  const ir::Instruction *SourceReadBy = nullptr;
  llvm::SmallVector<SiteId, 0> JustExcused;
  /// Commands have read it while it was undefined, and nobody has looked at what came of that.
  bool IsDummy = false;
  /// It is READ_ONLY, but is fetched as if the unknown kernel that had it had written it.
  bool IsTakenForOutput = false;
  /// Of an image; 0 if it is not known.
  int64_t PixelSize = 0;
  bool IsSvm = false;
  Object *Parent = nullptr;
  /// Where it starts within its parent.
  Value Origin = Unknown;
  /// Its sub-buffers; for shared virtual memory, the buffers over it; for a program, its kernels.
  llvm::SmallVector<const Object *, 0> Children;
  /// How often, on all paths together, it was mapped, and used by a command or a kernel.
  unsigned Maps = 0, Uses = 0;

  // Programs and contexts.
  /// All that went into it. Equal recipes give the same thing again; an empty one is not known.
  llvm::SmallVector<Value, 0> Recipe;
  /// A program has been built in this context, or a kernel of this program launched.
  bool HasWorked = false;
  /// Every build that was seen leaves out the language versions with uneven work-groups.
  std::optional<bool> NeedsEvenGroups;

  /// A program's source and options.
  std::unique_ptr<kernels::Program> Code;

  /// Of a kernel, if it is known, and what its source says.
  std::string Name;
  const kernels::Lookup *InSource = nullptr;
  /// An argument was set at an index that is not known, on some path.
  bool HasLooseArguments = false;

  /// Of an event.
  const Command *Signals = nullptr;

  /// The function that gives it back.
  llvm::StringRef releaser() const {
    return IsSvm ? "clSVMFree" : api::releaseFunction(Kind)->Name;
  }
  /// The function that sends a memory object new contents.
  llvm::StringRef writer() const {
    return Noun == "image" ? "clEnqueueWriteImage" : "clEnqueueWriteBuffer";
  }
  const kernels::Signature *signature() const {
    return InSource && InSource->Found ? &*InSource->Found : nullptr;
  }
  const kernels::Parameter *parameter(std::optional<int64_t> Index) const {
    return signature() && Index && static_cast<uint64_t>(*Index) < signature()->Parameters.size()
               ? &signature()->Parameters[*Index]
               : nullptr;
  }
  bool isCoarseSvm() const { return IsSvm && Flags.lacks(api::mem::SvmFineGrain); }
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
  /// A container, a smart pointer or unseen code has the pointer too.
  bool Shared = false;
  /// The host has accessed it, on some path.
  bool Touched = false;
  /// A transfer from the device has gone into it, on some path.
  bool Receives = false;
  /// Its pointer is lost while it is open, on some path.
  bool Abandoned = false;
  /// The unmap that was given null in place of that pointer.
  SiteId NullUnmap = 0;
  /// The latest statement to store through the program's own pointer, and whether another has read
  /// what was stored.
  const ir::Instruction *StoredBy = nullptr;
  bool IsReadBack = false;

  bool isForWriting() const { return Flags.hasAny(api::map::Write | api::map::Invalidate); }
};

/// What is kept of every call.
struct CallRecord {
  SiteId Where = 0;
  const ir::Instruction *Code = nullptr;
  /// The paths on which it ran and its status has not been tested.
  Guard Untested = Never;
  /// The variable that its status went into.
  ir::TextId Variable = 0;
  /// What unseen code had last left the world as.
  Value World = Absent;
  /// The call of a helper that returned its status, which went nowhere.
  SiteId DroppedAt = 0;
  /// Its status goes nowhere.
  bool Dropped = false;
  /// Its caller compares the status with an error that only a wrong call gives.
  bool ExpectsError = false;
  /// It was made on a path where another call had failed.
  bool AfterFailure = false;
  /// On some path the program has tested its status, shown it to unseen code, or passed it on.
  bool Tested = false, Shown = false, HandedOn = false;
  /// Some test of it is no `assert`.
  bool Heeded = false;
  /// After its failure, the program prints something; or it tries something else without a word.
  bool Complained = false, IsProbe = false;
  /// After its failure, the program goes on as after its success.
  bool Ignored = false;
  /// A path on which it failed was given up while the program may have carried on.
  bool Faded = false;

  const ir::Instruction &code() const { return *Code; }
};

/// One OpenCL call being interpreted. Arguments are found by role.
class Call {
public:
  Call(const Machine &M, const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments, SiteId Where,
       CallId Id)
      : Function(Code.api()), Code(Code), Arguments(Arguments), Where(Where), Id(Id), M(M) {}

  const ir::Argument *find(api::Role Wanted) const { return Code.find(Wanted); }
  bool has(api::Role Wanted) const { return find(Wanted); }
  /// `Unknown` if there is no such argument.
  Value operator[](api::Role Wanted) const;
  /// The user's name for an argument, or nothing.
  llvm::StringRef spelling(api::Role Of) const;
  /// The function's name as the user wrote it.
  llvm::StringRef name() const { return M.text(Code.Spelling); }
  const ir::Instruction &code() const { return Code; }
  /// The number of values that an argument may have, whichever case is running.
  size_t alternatives(api::Role Of) const { return M.V.alternatives((*this)[Of]).size(); }
  /// True if the argument is written as a constant.
  bool isLiteral(api::Role Of) const {
    const auto Is =
        has(Of) ? Code.Operands[find(Of) - Code.Arguments.data()].Is : ir::Operand::Unknown;
    return Is == ir::Operand::Constant || Is == ir::Operand::String;
  }
  /// The named constant in a flags argument that belongs to another bit field, or nothing.
  llvm::StringRef strayConstant(api::Role In) const;

  const api::Function &Function;
  const ir::Instruction &Code;
  const llvm::ArrayRef<Value> Arguments;
  const SiteId Where;
  const CallId Id;
  /// What it enqueues.
  const Command *Queued = nullptr;

private:
  const Machine &M;
};

} // namespace cllint::engine
