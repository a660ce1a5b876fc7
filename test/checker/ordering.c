// Commands that nothing orders, on two queues and on one that is out of order.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#include "Inputs/cases.h"

static cl_command_queue Other, Loose;

static void openQueues(void) {
  Other = newQueue(0);
  Loose = newQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

static void readBehindFill(void) {
  cl_mem Buffer = newBuffer(0);
  // note: enqueued here, and nothing orders the two
  cl_event Filled = fill(Other, Buffer, 0, 1);
  // warning: reads a memory object that clEnqueueFillBuffer may still be writing [queue-ordering]
  expectFirst(R.Queue, Buffer, Faulty ? NULL : Filled, 1);
  await(Filled);
  drop(Buffer);
}

static void fillBehindCopy(void) {
  cl_mem From = newBuffer(1), To = newBuffer(0);
  MUST(clEnqueueCopyBuffer(Other, From, To, 0, 0, Bytes, 0, NULL, NULL));
  if (!Faulty)
    MUST(clFinish(Other));
  // warning: writes a memory object that clEnqueueCopyBuffer may still be reading [queue-ordering]
  await(fill(R.Queue, From, 0, 2));
  expectFirst(Other, To, NULL, 1);
  drop(From);
  drop(To);
}

static void readBehindKernel(void) {
  cl_mem Buffer = newBuffer(0);
  increment(&R, Buffer, Ints);
  if (!Faulty)
    finish();
  // warning: clEnqueueNDRangeKernel may still be writing [queue-ordering]
  expectFirst(Other, Buffer, NULL, 1);
  finish();
  drop(Buffer);
}

static void halves(void) {
  cl_mem Whole = newBuffer(0), High = newHalf(Whole, 1);
  cl_event Filled = fill(Other, Whole, Faulty, 1);
  // warning: clEnqueueFillBuffer may still be writing [queue-ordering]
  expectFirst(R.Queue, High, NULL, 0);
  await(Filled);
  drop(High);
  drop(Whole);
}

static void kernelsOnOwnHalves(void) {
  cl_mem Buffer = newBuffer(0);
  const size_t Half = Ints / 2;
  increment(&R, Buffer, Half);
  MUST(clEnqueueNDRangeKernel(Other, R.Increment, 1, &Half, &Half, NULL, 0, NULL, NULL));
  MUST(clFinish(Other));
  EXPECT(readInt(&R, Buffer, Half - 1) + readInt(&R, Buffer, Half), 2);
  drop(Buffer);
}

static void markerIsNoBarrier(void) {
  cl_mem Buffer = newBuffer(0);
  cl_event Filled = fill(Loose, Buffer, 0, 1);
  MUST((Faulty ? clEnqueueMarkerWithWaitList : clEnqueueBarrierWithWaitList)(Loose, 0, NULL, NULL));
  // warning: clEnqueueFillBuffer may still be writing [queue-ordering]
  expectFirst(Loose, Buffer, NULL, 1);
  await(Filled);
  drop(Buffer);
}

static void orderThroughThirdQueue(void) {
  cl_mem Buffer = newBuffer(0);
  cl_event Filled = fill(Loose, Buffer, 0, 1), Link;
  MUST(clEnqueueMarkerWithWaitList(Other, !Faulty, Faulty ? NULL : &Filled, &Link));
  MUST(clFlush(Other));
  // warning: clEnqueueFillBuffer may still be writing [queue-ordering]
  expectFirst(R.Queue, Buffer, Link, 1);
  await(Filled);
  await(Link);
  drop(Buffer);
}

static void blockingCallEndsOnlyItself(void) {
  cl_mem Buffer = newBuffer(1);
  cl_int *Host = newArray(0);
  cl_command_queue Queue = Faulty ? Loose : Other;
  MUST(clEnqueueReadBuffer(Queue, Buffer, CL_FALSE, 0, Bytes, Host, 0, NULL, NULL));
  expectFirst(Queue, Buffer, NULL, 1);
  // warning: host memory is read while [unfinished-transfer]
  EXPECT(*Host, 1);
  MUST(clFinish(Queue));
  free(Host);
  drop(Buffer);
}

/// Only the gate puts the map behind the fill.
static void fillBeforeHeldMap(void) {
  cl_mem Buffer = newBuffer(0);
  cl_event Gate = newGate();
  // note: mapped here
  cl_int *Mapped = clEnqueueMapBuffer(Other, Buffer, Faulty, CL_MAP_READ, 0, Bytes, !Faulty,
                                      Faulty ? NULL : &Gate, NULL, &Error);
  MUST(Error);
  // warning: writes a memory object that is mapped for reading [use-while-mapped]
  await(fill(R.Queue, Buffer, 0, 3));
  openGate(Gate);
  MUST(clFinish(Other));
  if (!Faulty)
    EXPECT(*Mapped, 3);
  unmap(&R, Buffer, Mapped);
  finish();
  drop(Buffer);
}

static void timeEarly(void) {
  cl_command_queue Timed = newQueue(CL_QUEUE_PROFILING_ENABLE);
  cl_mem Buffer = newBuffer(0);
  // note: enqueued here
  cl_event Filled = fill(Timed, Buffer, 0, 1);
  if (!Faulty)
    MUST(clFinish(Timed));
  cl_ulong End = 0;
  // warning: the times of clEnqueueFillBuffer are asked for while it may still be [profiling]
  clGetEventProfilingInfo(Filled, CL_PROFILING_COMMAND_END, sizeof(End), &End, NULL);
  EXPECT(Faulty || End, true);
  await(Filled);

  Filled = fill(Faulty ? R.Queue : Timed, Buffer, 0, 1);
  MUST(clWaitForEvents(1, &Filled));
  // warning: CL_PROFILING_INFO_NOT_AVAILABLE [profiling]
  REFUSED(clGetEventProfilingInfo(Filled, CL_PROFILING_COMMAND_END, sizeof(End), &End, NULL));
  await(Filled);
  drop(Buffer);
  MUST(clReleaseCommandQueue(Timed));
}

/// No wait would help, so none is advised.
static void timeUserEvent(void) {
  cl_command_queue Timed = newQueue(CL_QUEUE_PROFILING_ENABLE);
  // note: created here
  cl_event Gate = newGate(), Marker;
  MUST(clEnqueueMarkerWithWaitList(Timed, 0, NULL, &Marker));
  MUST(clFinish(Timed));
  cl_event Asked = Faulty ? Gate : Marker;
  cl_ulong End;
  // warning: a user event has no times [profiling]
  REFUSED(clGetEventProfilingInfo(Asked, CL_PROFILING_COMMAND_END, sizeof(End), &End, NULL));
  openGate(Gate);
  await(Marker);
  MUST(clReleaseCommandQueue(Timed));
}

static void closeQueues(void) {
  MUST(clFinish(Loose));
  MUST(clReleaseCommandQueue(Loose));
  MUST(clReleaseCommandQueue(Other));
}

CASES(openQueues, readBehindFill, fillBehindCopy, readBehindKernel, halves, kernelsOnOwnHalves,
      markerIsNoBarrier, orderThroughThirdQueue, blockingCallEndsOnlyItself, fillBeforeHeldMap,
      timeEarly, timeUserEvent, closeQueues)
