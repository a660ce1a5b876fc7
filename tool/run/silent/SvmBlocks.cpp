#include "silent/SvmBlocks.h"
#include "driver/Bytes.h"
#include "silent/Pages.h"
#include "silent/Shared.h"

#include <cstring>
#include <deque>
#include <map>
#include <vector>

namespace run::silent {
namespace {

/// How many freed blocks are kept closed. Each takes up memory and entries in the process's map.
constexpr size_t MaxFreed = 64;

/// Whole pages inside a larger allocation of the driver's, which need not align one to a page.
struct Block {
  cl_context Context;
  void *Allocation;
  std::byte *Start;
  size_t Size;
  bool Coarse;
  size_t Mappings = 0;

  void setOpen(bool Open) const { setAccessible(Start, Size, Open); }
};

struct Heap {
  /// Highest first, so that lower_bound finds the block around a pointer.
  std::map<const void *, Block, std::greater<>> Live;
  /// Oldest first. Each holds a reference to its context.
  std::deque<Block> Freed;
  bool DeviceBusy = false;

  Block *around(const void *Pointer) {
    auto It = Live.lower_bound(Pointer);
    return It != Live.end() && offsetFrom(It->first, Pointer) < It->second.Size ? &It->second
                                                                                : nullptr;
  }

  void update(const Block &Changed) const {
    if (Changed.Coarse && (DeviceBusy || Changed.Mappings == 0))
      Changed.setOpen(DeviceBusy);
  }
};

Shared<Heap> Blocks;

void giveBack(const std::vector<Block> &Freed) {
  for (const Block &Each : Freed) {
    Each.setOpen(true);
    Driver.clSVMFree(Each.Context, Each.Allocation);
    Driver.clReleaseContext(Each.Context);
  }
}

} // namespace

void *allocateSvm(cl_context Context, cl_svm_mem_flags Flags, size_t Size, cl_uint Alignment) {
  const size_t Padded = Size + 2 * pageSize();
  if (Size == 0 || Padded < Size)
    return nullptr;
  auto *Allocation = static_cast<std::byte *>(Driver.clSVMAlloc(Context, Flags, Padded, Alignment));
  if (!Allocation)
    return nullptr;
  std::byte *Start = Allocation + pageSize() - reinterpret_cast<uintptr_t>(Allocation) % pageSize();
  std::memset(Start, Poison, Size);

  const Block Made{Context, Allocation, Start, Size, !(Flags & CL_MEM_SVM_FINE_GRAIN_BUFFER)};
  auto All = Blocks.lock();
  All->Live.emplace(Start, Made);
  All->update(Made);
  return Start;
}

void freeSvm(cl_context Context, void *Start) {
  auto Taken = Blocks.lock()->Live.extract(Start);
  if (!Taken) {
    Driver.clSVMFree(Context, Start);
    return;
  }
  Taken.mapped().setOpen(false);
  Driver.clRetainContext(Taken.mapped().Context);
  std::vector<Block> Oldest;
  {
    auto All = Blocks.lock();
    All->Freed.push_back(Taken.mapped());
    for (; All->Freed.size() > MaxFreed; All->Freed.pop_front())
      Oldest.push_back(All->Freed.front());
  }
  giveBack(Oldest);
}

void returnFreedSvm(cl_context Context) {
  std::vector<Block> Taken;
  std::erase_if(Blocks.lock()->Freed, [&](const Block &Each) {
    if (Each.Context == Context)
      Taken.push_back(Each);
    return Each.Context == Context;
  });
  giveBack(Taken);
}

bool isSvm(const void *Pointer) { return Blocks.lock()->around(Pointer); }

void setDeviceBusy(bool Busy) {
  auto All = Blocks.lock();
  All->DeviceBusy = Busy;
  for (const auto &[Start, Each] : All->Live)
    All->update(Each);
}

void noteSvmMapped(const void *Pointer) {
  auto All = Blocks.lock();
  if (Block *Mapped = All->around(Pointer))
    ++Mapped->Mappings;
}

void noteSvmUnmapped(const void *Pointer) {
  auto All = Blocks.lock();
  if (Block *Unmapped = All->around(Pointer); Unmapped && Unmapped->Mappings > 0) {
    --Unmapped->Mappings;
    All->update(*Unmapped);
  }
}

} // namespace run::silent
