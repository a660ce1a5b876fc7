#include "Svm.h"
#include "Bytes.h"
#include "Commands.h"
#include "Mapping.h"
#include "Objects.h"
#include "Shared.h"

#include <cstring>
#include <map>

namespace strict {
namespace {

/// Sizes by address, highest first, so that lower_bound finds the block around a pointer.
Shared<std::map<const void *, size_t, std::greater<>>> Blocks;

void forget(void *Block) {
  Blocks.lock()->erase(Block);
  noteReleased(Kind::Svm, Block);
}

void *allocate(cl_context Context, cl_svm_mem_flags Flags, size_t Size, cl_uint Alignment) {
  void *Block = Driver.clSVMAlloc(Context, Flags, Size, Alignment);
  if (!Block)
    return nullptr;
  std::memset(Block, Poison, Size);
  Blocks.lock()->insert_or_assign(Block, Size);
  noteCreated(Kind::Svm, Block);
  return Block;
}

void freeNow(cl_context Context, void *Block) {
  forget(Block);
  Driver.clSVMFree(Context, Block);
}

cl_int enqueueFree(cl_command_queue Queue, cl_uint BlockCount, void **Freed,
                   void (*Free)(cl_command_queue, cl_uint, void **, void *), void *Data,
                   cl_uint WaitCount, const cl_event *WaitList, cl_event *Event) {
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    return Driver.clEnqueueSVMFree(Queue, BlockCount, Freed, Free, Data, Count, List, Event);
  };
  const cl_int Status = submit({Queue, CL_FALSE, WaitCount, WaitList, Event}, Enqueue);
  // A program that gives a callback frees the blocks itself.
  if (Status == CL_SUCCESS && !Free)
    std::for_each_n(Freed, BlockCount, forget);
  return Status;
}

cl_int enqueueCopy(cl_command_queue Queue, cl_bool Blocking, void *To, const void *From,
                   size_t Size, cl_uint WaitCount, const cl_event *WaitList, cl_event *Event) {
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    return Driver.clEnqueueSVMMemcpy(Queue, Blocking, forDriver(To), forDriver(From), Size, Count,
                                     List, Event);
  };
  return submit({Queue, Blocking, WaitCount, WaitList, Event}, Enqueue);
}

cl_int enqueueMap(cl_command_queue Queue, cl_bool Blocking, cl_map_flags Flags, void *Pointer,
                  size_t Size, cl_uint WaitCount, const cl_event *WaitList, cl_event *Event) {
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    return Driver.clEnqueueSVMMap(Queue, Blocking, Flags, Pointer, Size, Count, List, Event);
  };
  return submit({Queue, Blocking, WaitCount, WaitList, Event}, Enqueue);
}

} // namespace

bool isSvm(const void *Pointer) {
  auto All = Blocks.lock();
  auto It = All->lower_bound(Pointer);
  return It != All->end() && offsetFrom(It->first, Pointer) < It->second;
}

void hookSvm(Dispatch &Table) {
  Table.clSVMAlloc = allocate;
  Table.clSVMFree = freeNow;
  Table.clEnqueueSVMFree = enqueueFree;
  Table.clEnqueueSVMMemcpy = enqueueCopy;
  Table.clEnqueueSVMMap = enqueueMap;
}

} // namespace strict
