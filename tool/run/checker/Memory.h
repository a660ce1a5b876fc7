// Buffers and images, and what commands do to them. It needs the lock.
#pragma once

#include "checker/Timeline.h"

namespace run::checker {

class Mapping;
class Storage;

/// Bytes of a buffer, counted from the start of its outermost parent.
struct Footprint {
  Span Bytes;
  /// If not, only some of them are meant.
  bool IsExact = false;

  /// True if the two have a byte in common for certain.
  bool meets(const Footprint &Other) const {
    return (IsExact && Other.IsExact && Bytes.overlaps(Other.Bytes)) ||
           (IsExact && Bytes.covers(Other.Bytes)) || (Other.IsExact && Other.Bytes.covers(Bytes));
  }
};

struct Use {
  enum Role {
    /// By a read or a write, with host memory at the other end.
    Download,
    Upload,
    /// By a copy or a fill.
    Source,
    Target,
    /// By a kernel that is declared not to write it, and by one that may.
    Input,
    Argument,
    MapToRead,
    MapToWrite,
    Unmap,
    Migration,
  };

  bool isKernel() const { return As == Input || As == Argument; }
  /// True if it may bring the object and its own host memory into step.
  bool isMapping() const { return As >= MapToRead; }

  CommandRef By;
  Role As;
  /// A kernel has `Writes` only if it was seen to change the buffer.
  Footprint Reads, Writes;
  /// The layer has seen it end, although the program may not have.
  bool HasEnded = false;
};

/// What a buffer and its sub-buffers have in common.
struct Contents {
  /// The unfinished uses, the latest of each kind.
  std::vector<Use> Uses;
  /// The serial of the last command that has used it, or 0.
  uint64_t LastUse = 0;
  bool WasOnDevice = false;
  std::vector<std::shared_ptr<Mapping>> Mappings;
  std::shared_ptr<Storage> Host;
  /// The objects over these contents that the program still holds.
  size_t Holders = 0;
  bool IsFilled = true;
  /// The uses that calls have begun, in all and of calls that have not returned.
  size_t Begun = 0, InFlight = 0;
};

struct Memory final : Object {
  Memory(cl_mem Handle, cl_context Context) : Object(Kind::Memory, Handle, Context) {}
  void released() override;
  void left(bool HasFailed) const override;

  /// A buffer's bytes, or with no range or in an image, some of the object's.
  Footprint part(std::optional<Span> Range) const {
    return Range && IsBuffer ? Footprint{Range->shifted(Extent.Begin), true} : Footprint{Extent};
  }

  cl_mem_flags Flags = 0;
  bool IsBuffer = false;
  Span Extent;
  std::shared_ptr<Contents> Shared;
  /// What CL_MEM_COPY_HOST_PTR has copied.
  const void *CopiedFrom = nullptr;
  size_t CopiedHash = 0;
  /// Where it was last unmapped, and with which pointer.
  std::optional<std::pair<Stack, const void *>> LastUnmap;
};

/// Of the first MiB of host memory that is on loan.
size_t hashOf(Span Host);

struct MemoryUse {
  std::shared_ptr<Memory> Of;
  Use How;
};

/// Checks and records all that one command does. Host is its host memory, if it has any.
void noteUses(const std::vector<MemoryUse> &All, Span Host);

} // namespace run::checker
