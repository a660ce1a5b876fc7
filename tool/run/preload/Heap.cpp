// The allocator. Arrays get pages of their own, so that all of their bytes can be watched.
#include "process/Areas.h"
#include "process/Next.h"
#include "process/Threads.h"
#include "process/Watches.h"

#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <sys/mman.h>

using namespace run;
using namespace run::process;

namespace {

constexpr size_t SmallestArray = 1 << 10;
/// Rounding wastes little of a block that is this large. Of smaller ones, only so many are rounded.
constexpr size_t LargeArray = 64 << 10;
constexpr size_t MostSmallArrays = 8192;

std::atomic<size_t> SmallArrays;

/// Null if the block is left to the usual allocator.
void *allocateArray(size_t Size, size_t Alignment = 1) {
  if (Size < SmallestArray || Size > PTRDIFF_MAX || !isChecked() || !isProgram() ||
      !std::has_single_bit(Alignment) || (Size < LargeArray && SmallArrays >= MostSmallArrays))
    return nullptr;
  void *Block = nullptr;
  const size_t Rounded = roundUp(Size, pageSize());
  if (NEXT(posix_memalign)(&Block, std::max(Alignment, pageSize()), Rounded) != 0)
    return nullptr;
  SmallArrays += Size < LargeArray;
  const Locked Lock;
  addArea({spanOf(Block, Size), spanOf(Block, Rounded)});
  return Block;
}

/// The size that the program asked for; 0 for a block that allocateArray did not make.
size_t arraySize(void *Block) {
  if (!Block || addressOf(Block) % pageSize() || !isChecked() || Locked::isHeld())
    return 0;
  const Locked Lock;
  const std::optional<Area> Own = areaAround(addressOf(Block));
  return Own && Own->Bytes.Begin == addressOf(Block) ? Own->Bytes.size() : 0;
}

/// Unless it is for good, the block may stay where it is.
void forget(void *Block, bool IsForGood) {
  const size_t Size = arraySize(Block);
  if (!Size && (!Block || Locked::isHeld() || !mayBeWatched(spanOf(Block, 1))))
    return;
  const Span Bytes = spanOf(Block, Size ? Size : malloc_usable_size(Block));
  const Locked Lock;
  if (IsForGood && side() != Side::Driver)
    for (Watch *Each : watchesOn(Bytes))
      Each->freed(Stack::here());
  giveUp(Bytes);
  if (Size) {
    removeArea(Bytes.Begin);
    SmallArrays -= Size < LargeArray;
  }
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {

void *malloc(size_t Size) noexcept {
  void *Block = allocateArray(Size);
  return Block ? Block : NEXT(malloc)(Size);
}

void *calloc(size_t Count, size_t Each) noexcept {
  size_t Size = 0;
  void *Block = __builtin_mul_overflow(Count, Each, &Size) ? nullptr : allocateArray(Size);
  if (!Block)
    return NEXT(calloc)(Count, Each);
  // Pages that are dropped come back as zeros, and take no memory until they are used.
  if (Size < 16 * LargeArray || madvise(Block, Size, MADV_DONTNEED) != 0)
    std::memset(Block, 0, Size);
  return Block;
}

void *aligned_alloc(size_t Alignment, size_t Size) noexcept {
  void *Block = allocateArray(Size, Alignment);
  return Block ? Block : NEXT(aligned_alloc)(Alignment, Size);
}

void *memalign(size_t Alignment, size_t Size) noexcept {
  void *Block = allocateArray(Size, Alignment);
  return Block ? Block : NEXT(memalign)(Alignment, Size);
}

int posix_memalign(void **Out, size_t Alignment, size_t Size) noexcept {
  void *Block = Alignment >= sizeof(void *) ? allocateArray(Size, Alignment) : nullptr;
  if (!Block)
    return NEXT(posix_memalign)(Out, Alignment, Size);
  *Out = Block;
  return 0;
}

void *realloc(void *Block, size_t Size) noexcept {
  // A block that grows may move.
  forget(Block, Block && Size > malloc_usable_size(Block));
  return Block ? NEXT(realloc)(Block, Size) : malloc(Size);
}

void free(void *Block) noexcept {
  forget(Block, true);
  if (const auto Free = NEXT(free))
    Free(Block);
}

} // extern "C"
#pragma GCC visibility pop
