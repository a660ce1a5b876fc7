// A command behind a user event runs when that is set, and until then its memory is the host's.
//
// RUN: %compile -o %t
// RUN: %plain %t
// RUN: %silent %t

#include "Inputs/cases.h"

// The silent mode closes a mapping as soon as its unmap is enqueued.
#ifndef STORES_LATE
#define STORES_LATE true
#endif

static void fillSourceLate(void) {
  cl_mem Buffer = newBuffer(0);
  cl_int *Host = newArray(1);
  cl_event Gate = newGate();
  MUST(clEnqueueWriteBuffer(R.Queue, Buffer, CL_FALSE, 0, Bytes, Host, 1, &Gate, NULL));
  increment(&R, Buffer, Ints);
  download(Buffer, CL_FALSE, Host);
  Host[7] = 10;
  openGate(Gate);
  finish();
  EXPECT(Host[6], 2);
  EXPECT(Host[7], 11);
  free(Host);
  drop(Buffer);
}

static void mapLate(void) {
  cl_mem Buffer = newBuffer(0);
  cl_event Gate = newGate(), Done;
  MUST(clEnqueueBarrierWithWaitList(R.Queue, 1, &Gate, NULL));
  increment(&R, Buffer, Ints);
  cl_int *Mapped = MADE(clEnqueueMapBuffer(R.Queue, Buffer, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                           Bytes, 0, NULL, &Done, &Error));
  openGate(Gate);
  await(Done);
  EXPECT(Mapped[7]++, 1);
  unmap(&R, Buffer, Mapped);
  EXPECT(readInt(&R, Buffer, 7), 2);
  drop(Buffer);
}

static void launchBeforeHeldMap(void) {
  cl_command_queue Other = newQueue(0);
  cl_mem Buffer = newBuffer(0);
  cl_event Gate = newGate(), Done;
  cl_int *Mapped = MADE(clEnqueueMapBuffer(Other, Buffer, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                           Bytes, 1, &Gate, &Done, &Error));
  increment(&R, Buffer, Ints);
  finish();
  openGate(Gate);
  await(Done);
  EXPECT(*Mapped, 1);
  unmap(&R, Buffer, Mapped);
  drop(Buffer);
  MUST(clReleaseCommandQueue(Other));
}

static void unmapLateOn(cl_command_queue Queue, cl_mem Buffer) {
  cl_int *Mapped = mapAll(Buffer, CL_MAP_WRITE);
  Mapped[7] = STORES_LATE ? 0 : 10;
  cl_event Gate = newGate(), Done;
  MUST(clEnqueueUnmapMemObject(Queue, Buffer, Mapped, 1, &Gate, &Done));
  setBuffer(R.Increment, 0, Buffer);
  MUST(clEnqueueNDRangeKernel(Queue, R.Increment, 1, NULL, &(size_t){Ints}, NULL, 1, &Done, NULL));
  if (STORES_LATE)
    Mapped[7] = 10;
  openGate(Gate);
  MUST(clFinish(Queue));
  cl_command_type Type;
  MUST(clGetEventInfo(Done, CL_EVENT_COMMAND_TYPE, sizeof(Type), &Type, NULL));
  EXPECT(Type, CL_COMMAND_UNMAP_MEM_OBJECT);
  await(Done);
  EXPECT(readInt(&R, Buffer, 7), 11);
  drop(Buffer);
}

static void unmapLate(void) {
  cl_command_queue Loose = newQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_int *Host = newArray(0);
  unmapLateOn(R.Queue, newBuffer(0));
  unmapLateOn(Loose, newBuffer(0));
  unmapLateOn(R.Queue, newBufferOver(CL_MEM_USE_HOST_PTR, Host));
  free(Host);
  MUST(clReleaseCommandQueue(Loose));
}

static void downloadIntoMappingLate(void) {
  cl_mem From = newBuffer(5), To = newBuffer(0);
  cl_int *Mapped = mapAll(To, CL_MAP_WRITE);
  cl_event Gate = newGate();
  MUST(clEnqueueReadBuffer(R.Queue, From, CL_FALSE, 0, Bytes, Mapped, 1, &Gate, NULL));
  unmap(&R, To, Mapped);
  openGate(Gate);
  EXPECT(readInt(&R, To, Ints - 1), 5);
  drop(From);
  drop(To);
}

static void launchBehindUnmapToCome(void) {
  cl_command_queue Other = newQueue(0);
  cl_mem Buffer = newBuffer(0);
  cl_int *Mapped = mapAll(Buffer, CL_MAP_WRITE);
  cl_event Gate = newGate();
  setBuffer(R.Increment, 0, Buffer);
  MUST(clEnqueueNDRangeKernel(Other, R.Increment, 1, NULL, &(size_t){Ints}, NULL, 1, &Gate, NULL));
  *Mapped = 1;
  unmap(&R, Buffer, Mapped);
  finish();
  openGate(Gate);
  expectFirst(Other, Buffer, NULL, 2);
  drop(Buffer);
  MUST(clReleaseCommandQueue(Other));
}

static void unmapBlockLate(void) {
  cl_int *Block = newBlock(0);
  mapBlock(Block, CL_MAP_WRITE);
  Block[Ints - 1] = STORES_LATE ? 0 : 10;
  cl_event Gate = newGate();
  MUST(clEnqueueSVMUnmap(R.Queue, Block, 1, &Gate, NULL));
  incrementBlock(Block);
  if (STORES_LATE)
    Block[Ints - 1] = 10;
  openGate(Gate);
  mapBlock(Block, CL_MAP_READ);
  EXPECT(Block[Ints - 1], 11);
  unmapBlock(Block);
  freeBlock(Block);
}

CASES(fillSourceLate, mapLate, launchBeforeHeldMap, unmapLate, downloadIntoMappingLate,
      launchBehindUnmapToCome, unmapBlockLate)
