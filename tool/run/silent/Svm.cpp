// The calls on shared virtual memory: its blocks are counted, and its commands are held back.
#include "silent/Commands.h"
#include "silent/Hooks.h"
#include "silent/Mapping.h"
#include "silent/Objects.h"
#include "silent/SvmBlocks.h"

#include <span>

namespace run::silent {
namespace {

void *allocate(cl_context Context, cl_svm_mem_flags Flags, size_t Size, cl_uint Alignment) {
  void *Block = allocateSvm(Context, Flags, Size, Alignment);
  noteCreated(Kind::Svm, Block);
  return Block;
}

void freeNow(cl_context Context, void *Block) {
  noteReleased(Kind::Svm, Block);
  freeSvm(Context, Block);
}

void freeInOrder(cl_command_queue, cl_uint Count, void **Freed, void *Context) {
  for (void *Block : std::span(Freed, Count))
    freeSvm(static_cast<cl_context>(Context), Block);
}

cl_int enqueueFree(cl_command_queue Queue, cl_uint BlockCount, void **Freed,
                   void (*Free)(cl_command_queue, cl_uint, void **, void *), void *Data,
                   cl_uint WaitCount, const cl_event *WaitList, cl_event *Event) {
  auto *Context = ask<cl_context>(Driver.clGetCommandQueueInfo, Queue, CL_QUEUE_CONTEXT);
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    return Driver.clEnqueueSVMFree(Queue, BlockCount, Freed, Free ? Free : freeInOrder,
                                   Free ? Data : Context, Count, List, Event);
  };
  const cl_int Status = submit({Queue, CL_FALSE, WaitCount, WaitList, Event}, Enqueue);
  // A program that gives a callback frees the blocks itself.
  if (Status == CL_SUCCESS && !Free)
    for (void *Block : std::span(Freed, BlockCount))
      noteReleased(Kind::Svm, Block);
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
  // Noted first: the block would otherwise close as soon as the map had run.
  noteSvmMapped(Pointer);
  const cl_int Status = submit({Queue, Blocking, WaitCount, WaitList, Event}, Enqueue);
  if (Status != CL_SUCCESS)
    noteSvmUnmapped(Pointer);
  return Status;
}

cl_int enqueueUnmap(cl_command_queue Queue, void *Pointer, cl_uint WaitCount,
                    const cl_event *WaitList, cl_event *Event) {
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    return Driver.clEnqueueSVMUnmap(Queue, Pointer, Count, List, Event);
  };
  const cl_int Status = submit({Queue, CL_FALSE, WaitCount, WaitList, Event}, Enqueue);
  if (Status == CL_SUCCESS)
    noteSvmUnmapped(Pointer);
  return Status;
}

} // namespace

void hookSvm(Dispatch &Table) {
  Table.clSVMAlloc = allocate;
  Table.clSVMFree = freeNow;
  Table.clEnqueueSVMFree = enqueueFree;
  Table.clEnqueueSVMMemcpy = enqueueCopy;
  Table.clEnqueueSVMMap = enqueueMap;
  Table.clEnqueueSVMUnmap = enqueueUnmap;
}

} // namespace run::silent
