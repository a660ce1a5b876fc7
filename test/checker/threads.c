// Threads and child processes keep their results, and their faults are counted together.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#include "Inputs/cases.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { Threads = 4, Rounds = 50 };

static void *work(void *Unused) {
  cl_command_queue Queue = newQueue(0);
  Rig Own = R;
  Own.Queue = Queue;
  Own.Increment = MADE(clCloneKernel(R.Increment, &Error));
  cl_mem Buffer = newBuffer(0);
  for (int Round = 1; Round <= Rounds; ++Round) {
    increment(&Own, Buffer, Ints);
    cl_int *Host = newArray(0);
    MUST(clEnqueueReadBuffer(Queue, Buffer, CL_FALSE, 0, Bytes, Host, 0, NULL, NULL));
    cl_int *Mapped = mapInts(&Own, Buffer, CL_MAP_READ, 0, Ints);
    EXPECT(Host[Round] + Mapped[Round], 2 * Round);
    unmap(&Own, Buffer, Mapped);
    if (Faulty)
      // warning: read after it was unmapped [use-after-unmap] x200+
      EXPECT(*Mapped, Round);
    free(Host);
  }
  MUST(clFinish(Queue));
  drop(Buffer);
  MUST(clReleaseKernel(Own.Increment));
  MUST(clReleaseCommandQueue(Queue));
  return Unused;
}

/// The child ends through exit, and must not report its parent's objects as its own leaks.
static void inChild(const cl_int *Host, cl_int Wanted) {
  const pid_t Child = fork();
  if (Child == 0) {
    free(newArray(0));
    exit(*Host != Wanted);
  }
  int Status;
  EXPECT(waitpid(Child, &Status, 0), Child);
  EXPECT(Status, 0);
}

static void manyThreads(void) {
  pthread_t All[Threads];
  for (int I = 0; I < Threads; ++I)
    EXPECT(pthread_create(&All[I], NULL, work, NULL), 0);
  for (int I = 0; I < Threads; ++I)
    EXPECT(pthread_join(All[I], NULL), 0);
}

static void *finishForOthers(void *Unused) {
  finish();
  return Unused;
}

static void waitOnAnotherThread(void) {
  cl_mem Buffer = newBuffer(3);
  cl_int *Host = newArray(0);
  download(Buffer, CL_FALSE, Host);
  pthread_t Waiter;
  EXPECT(pthread_create(&Waiter, NULL, finishForOthers, NULL), 0);
  EXPECT(pthread_join(Waiter, NULL), 0);
  EXPECT(*Host, 3);
  free(Host);
  drop(Buffer);
}

static void forkWithWatchedMemory(void) {
  cl_int *Host = newArray(3);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  increment(&R, Buffer, Ints);
  finish();
  inChild(Host, 4);
  EXPECT(WEXITSTATUS(system("exit 5")), 5);
  if (Faulty)
    // warning: is read after the device has written the buffer [host-ptr-unmapped-access]
    EXPECT(*Host, 4);
  drop(Buffer);
  free(Host);
}

CASES(manyThreads, waitOnAnotherThread, forkWithWatchedMemory)
