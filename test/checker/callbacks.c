// A callback knows that its command has ended, and may enqueue more, but must not block.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#include "Inputs/cases.h"

#include <semaphore.h>

static sem_t Called;
static cl_command_queue Idle;
static cl_mem Shared;

static void start(void) {
  sem_init(&Called, 0, 0);
  Idle = newQueue(0);
  Shared = newBuffer(4);
}

static void callAfter(cl_event Event, void (*Notify)(cl_event, cl_int, void *), void *Data) {
  MUST(clSetEventCallback(Event, CL_COMPLETE, Notify, Data));
  MUST(clReleaseEvent(Event));
  MUST(clFlush(R.Queue));
}

static void CL_CALLBACK consume(cl_event Event, cl_int State, void *Host) {
  MUST(clGetEventInfo(Event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(State), &State, NULL));
  EXPECT(*(cl_int *)Host, 4);
  free(Host);
  sem_post(&Called);
}

static void consumeInCallback(void) {
  cl_int *Host = newArray(0);
  cl_event Done;
  MUST(clEnqueueReadBuffer(R.Queue, Shared, CL_FALSE, 0, Bytes, Host, 0, NULL, &Done));
  callAfter(Done, consume, Host);
  sem_wait(&Called);
}

static void CL_CALLBACK unmapAndRead(cl_event Event, cl_int State, void *Mapped) {
  (void)Event, (void)State;
  if (!Faulty)
    EXPECT(*(cl_int *)Mapped, 4);
  unmap(&R, Shared, Mapped);
  if (Faulty)
    // warning: read after it was unmapped [use-after-unmap]
    EXPECT(*(cl_int *)Mapped, 4);
  sem_post(&Called);
}

/// The gate makes the callback run on a thread of the driver's.
static void callLater(void (*Notify)(cl_event, cl_int, void *), void *Data) {
  cl_event Gate = newGate(), Done;
  MUST(clEnqueueReadBuffer(R.Queue, Shared, CL_FALSE, 0, 4, (void *)&Sink, 1, &Gate, &Done));
  callAfter(Done, Notify, Data);
  openGate(Gate);
  sem_wait(&Called);
  finish();
}

static void unmapInCallback(void) { callLater(unmapAndRead, mapAll(Shared, CL_MAP_READ)); }

static void CL_CALLBACK block(cl_event Event, cl_int State, void *Data) {
  (void)Event, (void)State, (void)Data;
  // warning: clFinish blocks in a callback [blocking-callback]
  MUST(Faulty ? clFinish(Idle) : clFlush(Idle));
  sem_post(&Called);
}

static void blockInCallback(void) { callLater(block, NULL); }

static void CL_CALLBACK blockOnDeletion(cl_mem Buffer, void *Data) {
  (void)Buffer, (void)Data;
  // warning: clFinish blocks in a callback [blocking-callback]
  MUST(Faulty ? clFinish(Idle) : clFlush(Idle));
  sem_post(&Called);
}

static void blockInDestructor(void) {
  MUST(clSetMemObjectDestructorCallback(Shared, blockOnDeletion, NULL));
  drop(Shared);
  sem_wait(&Called);
  MUST(clReleaseCommandQueue(Idle));
}

CASES(start, consumeInCallback, unmapInCallback, blockInCallback, blockInDestructor)
