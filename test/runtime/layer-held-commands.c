// A non-blocking command does not run until something needs it, and then it does.
//
// RUN: %compile -o %t
// RUN: %strict %t 2>&1 | %nothing-left

#include "Inputs/rig.h"

#include <sched.h>
#include <stdatomic.h>

static Rig R;
static cl_mem Cell;

/// A read of Cell that has been enqueued and has not run.
typedef struct {
  cl_command_queue Queue;
  cl_event Event;
  atomic_int Value;
} HeldRead;

static cl_command_queue createQueue(cl_command_queue_properties Properties) {
  cl_int Status;
  cl_command_queue Queue = clCreateCommandQueue(R.Context, R.Device, Properties, &Status);
  MUST(Status);
  return Queue;
}

static cl_int statusOf(cl_event Event) {
  cl_int State;
  MUST(clGetEventInfo(Event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(State), &State, NULL));
  return State;
}

/// Waits without a call that the layer could see.
static void awaitValue(HeldRead *Read) {
  while (Read->Value != 42)
    sched_yield();
}

/// Work on another queue gives the read time to run, but no reason to.
static void expectHeld(HeldRead *Read) {
  cl_command_queue Other = createQueue(0);
  for (int Round = 0; Round < 20; ++Round) {
    cl_int Value;
    MUST(clEnqueueReadBuffer(Other, Cell, CL_TRUE, 0, sizeof(Value), &Value, 0, NULL, NULL));
    EXPECT(Value, 42);
  }
  EXPECT(Read->Value, 0);
  MUST(clReleaseCommandQueue(Other));
}

static void byFinish(HeldRead *Read) { MUST(clFinish(Read->Queue)); }

static void byWait(HeldRead *Read) { MUST(clWaitForEvents(1, &Read->Event)); }

static void byFlush(HeldRead *Read) {
  MUST(clFlush(Read->Queue));
  awaitValue(Read);
}

static void byQueueRelease(HeldRead *Read) {
  MUST(clRetainCommandQueue(Read->Queue));
  MUST(clReleaseCommandQueue(Read->Queue));
  awaitValue(Read);
}

static void byPoll(HeldRead *Read) {
  EXPECT(statusOf(Read->Event), CL_QUEUED);
  while (statusOf(Read->Event) != CL_COMPLETE)
    sched_yield();
}

static cl_int askEndTime(cl_event Event) {
  cl_ulong End;
  return clGetEventProfilingInfo(Event, CL_PROFILING_COMMAND_END, sizeof(End), &End, NULL);
}

static void byProfilingPoll(HeldRead *Read) {
  EXPECT(askEndTime(Read->Event), CL_PROFILING_INFO_NOT_AVAILABLE);
  while (askEndTime(Read->Event) != CL_SUCCESS)
    sched_yield();
}

static void CL_CALLBACK raiseFlag(cl_event Event, cl_int State, void *Flag) {
  (void)Event;
  EXPECT(State, CL_COMPLETE);
  atomic_store((atomic_int *)Flag, 1);
}

static void byCallback(HeldRead *Read) {
  atomic_int Called = 0;
  MUST(clSetEventCallback(Read->Event, CL_COMPLETE, raiseFlag, &Called));
  while (!Called)
    sched_yield();
}

static void byBlockingCommand(HeldRead *Read) {
  cl_int Value;
  MUST(clEnqueueReadBuffer(Read->Queue, Cell, CL_TRUE, 0, sizeof(Value), &Value, 1, &Read->Event,
                           NULL));
}

static void byMarker(HeldRead *Read) {
  cl_event Marker;
  MUST(clEnqueueMarkerWithWaitList(Read->Queue, 0, NULL, &Marker));
  MUST(clWaitForEvents(1, &Marker));
  MUST(clReleaseEvent(Marker));
}

static void byBlockingCommandElsewhere(HeldRead *Read) {
  MUST(clFlush(Read->Queue));
  cl_int Value;
  MUST(
      clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(Value), &Value, 1, &Read->Event, NULL));
}

/// Flushing the queues that wait for the read does not flush its own.
static void byChainOfQueues(HeldRead *Read) {
  cl_command_queue Middle = createQueue(0);
  cl_event Link;
  MUST(clEnqueueMarkerWithWaitList(Middle, 1, &Read->Event, &Link));
  MUST(clEnqueueBarrierWithWaitList(R.Queue, 1, &Link, NULL));
  MUST(clFlush(R.Queue));
  MUST(clFlush(Middle));
  expectHeld(Read);
  MUST(clFlush(Read->Queue));
  MUST(clFinish(R.Queue));
  MUST(clReleaseEvent(Link));
  MUST(clReleaseCommandQueue(Middle));
}

static void check(cl_command_queue_properties Order, void (*Need)(HeldRead *)) {
  HeldRead Read = {.Queue = createQueue(Order | CL_QUEUE_PROFILING_ENABLE)};
  MUST(clEnqueueReadBuffer(Read.Queue, Cell, CL_FALSE, 0, sizeof(cl_int), &Read.Value, 0, NULL,
                           &Read.Event));
  expectHeld(&Read);
  Need(&Read);
  EXPECT(Read.Value, 42);
  MUST(clFinish(Read.Queue));
  MUST(clReleaseEvent(Read.Event));
  MUST(clReleaseCommandQueue(Read.Queue));
}

static void checkWriteReadsItsSourceLate(void) {
  cl_int Source = 1;
  MUST(clEnqueueWriteBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(Source), &Source, 0, NULL, NULL));
  Source = 2;
  EXPECT(readInt(&R, Cell, 0), 2);
}

int main(void) {
  openRig(&R);
  Cell = createCell(&R, 42);
  void (*const Needs[])(HeldRead *) = {
      byFinish,        byWait,     byFlush,           byQueueRelease, byPoll,
      byProfilingPoll, byCallback, byBlockingCommand, byMarker,       byBlockingCommandElsewhere,
      byChainOfQueues};
  for (size_t I = 0; I < sizeof(Needs) / sizeof(*Needs); ++I) {
    check(0, Needs[I]);
    check(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, Needs[I]);
  }
  checkWriteReadsItsSourceLate();
  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
