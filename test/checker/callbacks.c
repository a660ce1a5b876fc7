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
    // Another thread's call may close the page again before the read is retried.
    // warning: read after it was unmapped [use-after-unmap] x1+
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

static void CL_CALLBACK freeOnDeletion(cl_mem Buffer, void *Host) {
  (void)Buffer;
  // note: freed here
  free(Host);
  sem_post(&Called);
}

/// A destructor knows that its own buffer's commands have ended, but not another's.
static void freeSourceInDestructor(void) {
  cl_mem Target = newBufferOver(0, NULL), Unused = newBufferOver(0, NULL);
  cl_int *Host = newArray(4);
  MUST(clSetMemObjectDestructorCallback(Faulty ? Unused : Target, freeOnDeletion, Host));
  // warning: host memory is freed while [unfinished-transfer]
  upload(Target, CL_FALSE, Host);
  drop(Target);
  drop(Unused);
  MUST(clFlush(R.Queue));
  sem_wait(&Called);
  finish();
}

static void CL_CALLBACK retain(cl_program Program, void *Data) {
  (void)Data;
  if (!Faulty)
    MUST(clRetainProgram(Program));
  sem_post(&Called);
}

/// The callback may get the program before clLinkProgram has returned it.
static void retainWhenLinked(void) {
  cl_program Part = newProgram("kernel void k(void) {}");
  MUST(clCompileProgram(Part, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
  cl_program Linked = MADE(clLinkProgram(R.Context, 0, NULL, NULL, 1, &Part, retain, NULL, &Error));
  sem_wait(&Called);
  MUST(clReleaseProgram(Linked));
  // warning: the program is released once more [double-release]
  MUST(clReleaseProgram(Linked));
  MUST(clReleaseProgram(Part));
}

CASES(start, consumeInCallback, unmapInCallback, blockInCallback, blockInDestructor,
      freeSourceInDestructor, retainWhenLinked)
