// The things that the model tracks. What is here is the same on every path; what differs from path
// to path is a `Fact` in the store.
#pragma once

#include "api/Flags.h"
#include "api/Images.h"
#include "kernels/Inquiry.h"
#include "symbolic/Values.h"
#include "llvm/ADT/BitVector.h"
#include <variant>

namespace cllint::opencl {

using namespace symbolic;
using api::Bits;

struct Object;

/// An object or a mapping: something that the program has to give back.
struct Entity {
  Sym Id = NoSym;
  /// None if it was made before the root began.
  SiteId MadeAt = NoSite;
  CallId MadeBy = NoCall;
  /// How the first call that was given it spelled it.
  ir::TextId Spelling = 0;
};

/// Something that a queue carries out, or a user event, which commands can wait for alike.
struct Command {
  Sym Id;
  /// Its position among the root's commands.
  size_t Index;
  CallId MadeBy;
  SiteId Where;
  /// Never null: one that is not known has a stand-in. For a user event, the event itself.
  const Object *Queue = nullptr;
  bool IsUserEvent = false;
  /// The commands that may be complete before it starts, on any path.
  llvm::BitVector After = llvm::BitVector();

  bool follows(const Command &Earlier) const {
    return Earlier.Index >= After.size() || After[Earlier.Index];
  }
};

struct ImageData {
  api::ImageType Type = api::ImageType::Unknown;
  api::ImageFormat Format;
  /// In the order of a region's entries; 1 for those that it does not have.
  std::array<Value, 3> Sides{Unknown, Unknown, Unknown};
  /// With mipmaps, an origin also names a level.
  bool MayHaveLevels = true;
};

struct MemoryData {
  api::MemoryForm Form = api::MemoryForm::Buffer;
  Bits Flags;
  Value Size = Unknown;
  /// Equal for objects of equal size: a buffer's size, or a number made of an image's dimensions.
  Value Extent = Unknown;
  ImageData Image;
  /// The host memory behind a USE_HOST_PTR object; `Absent` for any other.
  Value Storage = Absent;
  /// What a COPY_HOST_PTR object was copied from; `Absent` for any other.
  Value CopiedFrom = Absent;
  /// For a sub-buffer, or an image over a buffer.
  const Object *Parent = nullptr;
  /// Where a sub-buffer starts within its parent; `Absent` for any other.
  Value Origin = Absent;
  /// Its sub-buffers; for shared virtual memory, the buffers over it.
  llvm::SmallVector<const Object *, 0> Parts;
};

struct QueueData {
  Bits Flags;
  Value Device = Unknown;
};

struct ProgramData {
  Text Source = Text::unknown();
  /// The different options that it was built with, on any path.
  std::vector<Text> Builds;
  /// The devices that it was built for, on any path; `Unknown` stands for all.
  llvm::SmallVector<Value, 1> Devices;
  llvm::SmallVector<const Object *, 0> Kernels;
  bool IsCompiled = false;
};

struct KernelData {
  /// Empty if it is not known.
  std::string Name;
  const kernels::Lookup *InSource = nullptr;
  /// An argument was set at an index that is not known, on some path.
  bool HasLooseArguments = false;

  const kernels::Signature *signature() const {
    return InSource && InSource->Found ? &*InSource->Found : nullptr;
  }
  const kernels::Parameter *parameter(std::optional<int64_t> Index) const {
    return signature() && Index && static_cast<uint64_t>(*Index) < signature()->Parameters.size()
               ? &signature()->Parameters[*Index]
               : nullptr;
  }
  /// " 'name'", or nothing if the name is not known.
  std::string label() const { return Name.empty() ? "" : " '" + Name + "'"; }
};

struct EventData {
  const Command *Signals = nullptr;
};

/// An OpenCL object, or an allocation of shared virtual memory, whose symbol is its address.
struct Object : Entity {
  api::ObjectKind Kind = api::ObjectKind::None;
  /// What messages call it.
  llvm::StringRef Noun;
  /// `Absent` for the default context of the bindings.
  Value Context = Unknown;
  /// A kernel's program, an event's queue.
  Value Source = Unknown;
  /// For an object from outside, the field or global that it was read from, if all its stores are
  /// known.
  ir::TextId Field = 0;
  /// Code that is not followed has had it, on some path.
  bool Escaped = false;
  /// What its creation site made in the previous iteration of `Loop`, and in the next.
  llvm::SmallVector<const Object *, 1> Predecessors, Successors;
  SiteId Loop = NoSite;

  // Asked about another kind than its own, an object answers that nothing is known.
  const MemoryData &memory() const { return read<MemoryData>(); }
  const QueueData &queue() const { return read<QueueData>(); }
  const ProgramData &program() const { return read<ProgramData>(); }
  const KernelData &kernel() const { return read<KernelData>(); }
  const EventData &event() const { return read<EventData>(); }

  /// The first use decides the payload, since a handle kept as `void *` has no kind. A later use as
  /// another kind is a fault of the program, and what is written then goes nowhere.
  template <typename Payload> Payload &edit() {
    if (Data.index() == 0)
      Data.emplace<Payload>();
    static Payload Nowhere;
    Payload *Own = std::get_if<Payload>(&Data);
    return Own ? *Own : Nowhere = {};
  }

  bool isImage() const { return memory().Form == api::MemoryForm::Image; }
  bool isSvm() const { return memory().Form >= api::MemoryForm::Shared; }
  bool isUnified() const { return memory().Form >= api::MemoryForm::Unified; }
  bool isCoarseSvm() const { return isSvm() && memory().Flags.lacks(api::mem::SvmFineGrain); }
  /// The object whose memory this one is, or is a part of.
  const Object &whole() const { return memory().Parent ? memory().Parent->whole() : *this; }
  /// The function that gives it back.
  llvm::StringRef releaser() const {
    return isUnified() ? "clMemBlockingFreeINTEL"
           : isSvm()   ? "clSVMFree"
                       : api::releaseFunction(Kind)->Name;
  }
  /// The function that sends a memory object new contents.
  llvm::StringRef writer() const {
    return isImage() ? "clEnqueueWriteImage" : "clEnqueueWriteBuffer";
  }

private:
  template <typename Payload> static inline const Payload NothingKnown{};
  template <typename Payload> const Payload &read() const {
    const Payload *Own = std::get_if<Payload>(&Data);
    return Own ? *Own : NothingKnown<Payload>;
  }

  std::variant<std::monostate, MemoryData, QueueData, ProgramData, KernelData, EventData> Data;
};

/// A kernel is enqueued, or recorded in a command buffer.
struct Launch {
  struct Axis {
    Value Offset = Absent, Global = Absent, Local = Absent;
  };

  const Object &Kernel;
  SiteId Where;
  /// It has an offset, and so may cover only a part of its buffers.
  bool IsPartial = false;
  // These are kept only for a kernel that has formulas.
  std::array<Axis, 3> Axes = {};
  /// By parameter: a whole number, or the size of local memory.
  std::vector<Value> Numbers = {};

  Value number(size_t Index) const { return Index < Numbers.size() ? Numbers[Index] : Unknown; }
};

struct Mapping : Entity {
  /// Null if the buffer is not known.
  const Object *Buffer = nullptr;
  Bits Flags;
  Value Offset = Unknown, Size = Unknown;
  /// Its latest unmap on any path.
  CallId UnmappedBy = NoCall;
  /// A container, a smart pointer or unseen code has the pointer too.
  bool Shared = false;
  /// The host has accessed it, on some path.
  bool Touched = false;
  /// The unmap that was given null, after the program had cleared its only pointer.
  SiteId NullUnmap = NoSite;

  bool isForWriting() const { return Flags.hasAny(api::map::Write | api::map::Invalidate); }
};

} // namespace cllint::opencl
