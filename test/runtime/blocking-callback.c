// An event's callback waits for its queue. PoCL starts the next command only after the callback has
// returned, so each waits for the other.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=STUCK
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

#include <semaphore.h>
#include <time.h>

// A deadlock outlasts any limit, so it gets a short one. The fixed form allows for a busy machine.
#ifdef FAULT
enum { PatienceInSeconds = 1 };
#else
enum { PatienceInSeconds = 100 };
#endif

static sem_t Entered, Returning;

static void CL_CALLBACK onComplete(cl_event Event, cl_int State, void *Queue) {
  (void)Event;
  MUST(State);
  sem_post(&Entered);
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-blocking-callback]
  MUST(clFinish(Queue));
#else
  MUST(clFlush(Queue));
#endif
  sem_post(&Returning);
}

static void awaitCallback(void) {
  EXPECT(sem_wait(&Entered), 0);
  struct timespec Deadline;
  clock_gettime(CLOCK_REALTIME, &Deadline);
  Deadline.tv_sec += PatienceInSeconds;
  if (sem_timedwait(&Returning, &Deadline) == 0)
    return;
  // STUCK: the callback has not returned
  puts("the callback has not returned");
  // The driver's exit handlers may wait for the thread that is stuck.
  _Exit(1);
}

int main(void) {
  Rig R;
  openRig(&R);
  sem_init(&Entered, 0, 0);
  sem_init(&Returning, 0, 0);
  cl_int Status;
  cl_mem Cell = createCell(&R, 0);

  // Start holds the write until its callback is set and the read is queued behind it.
  cl_event Start = clCreateUserEvent(R.Context, &Status);
  MUST(Status);
  const cl_int Value = 42;
  cl_int Result = 0;
  cl_event Written;
  MUST(
      clEnqueueWriteBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(Value), &Value, 1, &Start, &Written));
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(Result), &Result, 0, NULL, NULL));
  MUST(clSetEventCallback(Written, CL_COMPLETE, onComplete, R.Queue));
  MUST(clSetUserEventStatus(Start, CL_COMPLETE));
  MUST(clFlush(R.Queue));
  awaitCallback();
  MUST(clFinish(R.Queue));
  EXPECT(Result, 42);

  MUST(clReleaseEvent(Written));
  MUST(clReleaseEvent(Start));
  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
