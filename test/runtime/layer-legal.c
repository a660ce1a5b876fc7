// Legal programs that come close to the layer's traps behave as they do on plain PoCL.
//
// RUN: %compile -o %t
// RUN: %plain %t
// RUN: %strict %t 2>&1 | %nothing-left

#include "Inputs/rig.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static Rig R;

static cl_mem createBuffer(cl_mem_flags Flags, size_t Size, void *Host) {
  cl_int Status;
  cl_mem Buffer = clCreateBuffer(R.Context, Flags, Size, Host, &Status);
  MUST(Status);
  return Buffer;
}

static cl_event createUserEvent(void) {
  cl_int Status;
  cl_event Event = clCreateUserEvent(R.Context, &Status);
  MUST(Status);
  return Event;
}

/// The transfers run after the unmap was enqueued, but before it runs.
static void transfersThroughMappingThenUnmap(void) {
  cl_mem Staging = createBuffer(CL_MEM_ALLOC_HOST_PTR, 2 * sizeof(cl_int), NULL);
  cl_mem Cell = createCell(&R, 0);
  cl_int *Slots = mapInts(&R, Staging, CL_MAP_WRITE, 0, 2);
  Slots[0] = 41;
  MUST(clEnqueueWriteBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(cl_int), Slots, 0, NULL, NULL));
  increment(&R, Cell, 1);
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(cl_int), Slots + 1, 0, NULL, NULL));
  unmap(&R, Staging, Slots);
  EXPECT(readInt(&R, Staging, 1), 42);
  MUST(clReleaseMemObject(Cell));
  MUST(clReleaseMemObject(Staging));
}

static void twoReadMapsOfOneRegion(void) {
  cl_mem Cell = createCell(&R, 42);
  cl_int *First = mapInts(&R, Cell, CL_MAP_READ, 0, 1);
  cl_int *Second = mapInts(&R, Cell, CL_MAP_READ, 0, 1);
  unmap(&R, Cell, First);
  MUST(clFinish(R.Queue));
  EXPECT(*Second, 42);
  unmap(&R, Cell, Second);
  MUST(clReleaseMemObject(Cell));
}

static void nonBlockingMap(void) {
  cl_mem Cell = createCell(&R, 41);
  increment(&R, Cell, 1);
  cl_int Status;
  cl_event Mapped;
  cl_int *Value = clEnqueueMapBuffer(R.Queue, Cell, CL_FALSE, CL_MAP_WRITE, 0, sizeof(cl_int), 0,
                                     NULL, &Mapped, &Status);
  MUST(Status);
  cl_command_type Type;
  MUST(clGetEventInfo(Mapped, CL_EVENT_COMMAND_TYPE, sizeof(Type), &Type, NULL));
  EXPECT(Type, CL_COMMAND_MAP_BUFFER);
  MUST(clWaitForEvents(1, &Mapped));
  EXPECT(*Value, 42);
  unmap(&R, Cell, Value);

  // A map that is unmapped before it has run leaves the contents alone.
  Value = clEnqueueMapBuffer(R.Queue, Cell, CL_FALSE, CL_MAP_WRITE, 0, sizeof(cl_int), 0, NULL,
                             NULL, &Status);
  MUST(Status);
  unmap(&R, Cell, Value);
  EXPECT(readInt(&R, Cell, 0), 42);
  MUST(clReleaseEvent(Mapped));
  MUST(clReleaseMemObject(Cell));
}

static void rejectedUnmapKeepsTheMapping(void) {
  cl_mem Cell = createCell(&R, 0);
  cl_int *Value = mapInts(&R, Cell, CL_MAP_WRITE, 0, 1);
  EXPECT(clEnqueueUnmapMemObject(R.Queue, Cell, Value, 1, NULL, NULL), CL_INVALID_EVENT_WAIT_LIST);
  *Value = 42;
  unmap(&R, Cell, Value);
  EXPECT(readInt(&R, Cell, 0), 42);
  MUST(clReleaseMemObject(Cell));
}

static void partialWriteThroughWriteOnlyBuffer(void) {
  cl_int Initial[2] = {1, 2};
  cl_mem Pair =
      createBuffer(CL_MEM_HOST_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, sizeof(Initial), Initial);
  cl_mem Copy = createBuffer(CL_MEM_READ_WRITE, sizeof(Initial), NULL);
  cl_int *Values = mapInts(&R, Pair, CL_MAP_WRITE, 0, 2);
  Values[0] = 3;
  unmap(&R, Pair, Values);
  MUST(clEnqueueCopyBuffer(R.Queue, Pair, Copy, 0, 0, sizeof(Initial), 0, NULL, NULL));
  EXPECT(readInt(&R, Copy, 0), 3);
  EXPECT(readInt(&R, Copy, 1), 2);
  MUST(clReleaseMemObject(Copy));
  MUST(clReleaseMemObject(Pair));
}

static void constantHostStorage(void) {
  static _Alignas(128) const cl_int Table[32] = {42};
  cl_mem Buffer =
      createBuffer(CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, sizeof(Table), (void *)Table);
  cl_int *Values = mapInts(&R, Buffer, CL_MAP_READ, 0, 32);
  EXPECT(Values[0], 42);
  unmap(&R, Buffer, Values);
  MUST(clReleaseMemObject(Buffer));
}

static void transfersWithOwnHostStorage(void) {
  static _Alignas(128) cl_int Storage[32];
  cl_mem Buffer = createBuffer(CL_MEM_USE_HOST_PTR, sizeof(Storage), Storage);
  Storage[0] = 41;
  MUST(clEnqueueWriteBuffer(R.Queue, Buffer, CL_TRUE, 0, sizeof(Storage), Storage, 0, NULL, NULL));
  increment(&R, Buffer, 32);
  MUST(clEnqueueReadBuffer(R.Queue, Buffer, CL_TRUE, 0, sizeof(Storage), Storage, 0, NULL, NULL));
  EXPECT(Storage[0], 42);
  MUST(clReleaseMemObject(Buffer));
}

static void bufferOverSvm(void) {
  const size_t Size = 32 * sizeof(cl_int);
  cl_int *Block = clSVMAlloc(R.Context, CL_MEM_READ_WRITE, Size, 0);
  cl_mem Buffer = createBuffer(CL_MEM_USE_HOST_PTR, Size, Block);
  const cl_int Initial = 41;
  MUST(clEnqueueSVMMemFill(R.Queue, Block, &Initial, sizeof(Initial), Size, 0, NULL, NULL));
  increment(&R, Buffer, 32);
  MUST(clEnqueueSVMMap(R.Queue, CL_TRUE, CL_MAP_READ, Block, Size, 0, NULL, NULL));
  EXPECT(Block[0], 42);
  MUST(clEnqueueSVMUnmap(R.Queue, Block, 0, NULL, NULL));
  cl_int *Values = mapInts(&R, Buffer, CL_MAP_READ, 0, 32);
  EXPECT(Values == Block, 1);
  unmap(&R, Buffer, Values);
  MUST(clReleaseMemObject(Buffer));
  MUST(clFinish(R.Queue));
  clSVMFree(R.Context, Block);
}

static atomic_int Destroyed;

static void CL_CALLBACK freeStorage(cl_mem Dying, void *Storage) {
  (void)Dying;
  free(Storage);
  Destroyed = 1;
}

static void storageFreedByDestructorCallback(void) {
  cl_int *Storage = aligned_alloc(128, 128);
  memset(Storage, 0, 128);
  cl_mem Buffer = createBuffer(CL_MEM_USE_HOST_PTR, 128, Storage);
  MUST(clSetMemObjectDestructorCallback(Buffer, freeStorage, Storage));
  cl_event Start = createUserEvent();
  MUST(clEnqueueBarrierWithWaitList(R.Queue, 1, &Start, NULL));
  increment(&R, Buffer, 32);
  MUST(clReleaseMemObject(Buffer));
  MUST(clFlush(R.Queue));
  EXPECT(Destroyed, 0);
  MUST(clSetUserEventStatus(Start, CL_COMPLETE));
  while (!Destroyed)
    sched_yield();
  MUST(clReleaseEvent(Start));
}

static void failedUserEventCancelsCommand(void) {
  cl_mem Cell = createCell(&R, 42);
  MUST(clFinish(R.Queue));
  cl_event Start = createUserEvent();
  cl_event Read;
  cl_int Value = 0;
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(Value), &Value, 1, &Start, &Read));
  MUST(clSetUserEventStatus(Start, -1));
  EXPECT(clWaitForEvents(1, &Read), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT(Value, 0);
  MUST(clReleaseEvent(Read));
  MUST(clReleaseEvent(Start));
  MUST(clReleaseMemObject(Cell));
}

static void *countThroughMaps(void *Unused) {
  cl_mem Cell = createCell(&R, 0);
  for (int Round = 0; Round < 200; ++Round) {
    cl_int *Value = mapInts(&R, Cell, CL_MAP_READ | CL_MAP_WRITE, 0, 1);
    EXPECT(*Value, Round);
    ++*Value;
    unmap(&R, Cell, Value);
    if (Round % 2 == 0)
      MUST(clFinish(R.Queue));
  }
  MUST(clReleaseMemObject(Cell));
  return Unused;
}

static void threadsShareOneQueue(void) {
  pthread_t Threads[4];
  for (int I = 0; I < 4; ++I)
    EXPECT(pthread_create(&Threads[I], NULL, countThroughMaps, NULL), 0);
  for (int I = 0; I < 4; ++I)
    EXPECT(pthread_join(Threads[I], NULL), 0);
}

int main(void) {
  openRig(&R);
  transfersThroughMappingThenUnmap();
  twoReadMapsOfOneRegion();
  nonBlockingMap();
  rejectedUnmapKeepsTheMapping();
  partialWriteThroughWriteOnlyBuffer();
  constantHostStorage();
  transfersWithOwnHostStorage();
  bufferOverSvm();
  storageFreedByDestructorCallback();
  failedUserEventCancelsCommand();
  threadsShareOneQueue();
  closeRig(&R);
  return 0;
}
