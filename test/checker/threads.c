// Threads and child processes keep their results, and their faults are counted together.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#define _GNU_SOURCE
#include "Inputs/cases.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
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

static int Pipe[2];

/// Makes an OpenCL call while the reader has one half of its array, and waits for the other.
static void *feed(void *Array) {
  EXPECT(write(Pipe[1], Array, Bytes / 2), Bytes / 2);
  for (int Unread = 1; Unread; sched_yield())
    EXPECT(ioctl(Pipe[1], FIONREAD, &Unread), 0);
  finish();
  EXPECT(write(Pipe[1], Array, Bytes / 2), Bytes / 2);
  close(Pipe[1]);
  return NULL;
}

/// The system would fail the read if that call closed the pages again.
static void callDuringRead(void) {
  cl_int *Host = newArray(0), *Sent = newArray(6);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  EXPECT(pipe(Pipe), 0);
  FILE *File = fdopen(Pipe[0], "r");
  setvbuf(File, NULL, _IONBF, 0);
  pthread_t Feeder;
  EXPECT(pthread_create(&Feeder, NULL, feed, Sent), 0);
  // warning: is written outside a map [host-ptr-unmapped-access]
  EXPECT(fread_unlocked(Host, 1, Bytes, File), Bytes);
  EXPECT(pthread_join(Feeder, NULL), 0);
  if (!Faulty)
    upload(Buffer, CL_TRUE, Host);
  EXPECT(readInt(&R, Buffer, Ints - 1), 6);
  fclose(File);
  drop(Buffer);
  free(Host);
  free(Sent);
}

/// The kernel sets it to 1, and runs until it is 2.
static atomic_int *Stage;

static void *fillMeanwhile(void *Buffer) {
  while (*Stage != 1)
    sched_yield();
  if (!Faulty)
    MUST(clReleaseEvent(fill(R.Queue, Buffer, 1, 5)));
  *Stage = 2;
  return NULL;
}

/// What another thread's command writes, right behind a kernel, is not the kernel's doing.
static void fillDuringLaunch(void) {
  cl_kernel Kernel = newKernel("kernel void k(global int *V, volatile global int *Stage, int W) {"
                               "  for (*Stage = 1; *Stage != 2;) {}"
                               "  if (W) *V = 5;"
                               "}");
  Stage = clSVMAlloc(R.Context, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, 4, 0);
  *Stage = 0;
  cl_mem Fixed = newBufferWith(CL_MEM_READ_ONLY, 0);
  setBuffer(Kernel, 0, Fixed);
  MUST(clSetKernelArgSVMPointer(Kernel, 1, Stage));
  MUST(clSetKernelArg(Kernel, 2, sizeof(cl_int), &(cl_int){Faulty}));
  pthread_t Filler;
  EXPECT(pthread_create(&Filler, NULL, fillMeanwhile, Fixed), 0);
  // warning: which is CL_MEM_READ_ONLY [kernel-access-flags]
  MUST(clEnqueueTask(R.Queue, Kernel, 0, NULL, NULL));
  MUST(clFlush(R.Queue));
  EXPECT(pthread_join(Filler, NULL), 0);
  EXPECT(readInt(&R, Fixed, Faulty ? 0 : Ints - 1), 5);
  MUST(clReleaseKernel(Kernel));
  freeBlock(Stage);
  drop(Fixed);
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

static bool WaitsBeforeFork;

static void *allocate(void *Unused) {
  free(newArray(0));
  return Unused;
}

static void beforeFork(void) {
  if (!WaitsBeforeFork)
    return;
  pthread_t Allocator;
  EXPECT(pthread_create(&Allocator, NULL, allocate, NULL), 0);
  EXPECT(pthread_join(Allocator, NULL), 0);
}

static void addForkHandler(void) { EXPECT(pthread_atfork(beforeFork, NULL, NULL), 0); }

/// This runs before the checker starts, as a library's constructor may.
__attribute__((section(".preinit_array"), used)) static void (*const Early)(void) = addForkHandler;

/// The handler waits for a thread that needs the checker's lock.
static void forkWithEarlyHandler(void) {
  WaitsBeforeFork = true;
  inChild(&(cl_int){0}, 0);
  WaitsBeforeFork = false;
}

static atomic_bool IsFlushing;

static bool isMainAsleep(void) {
  char Line[256] = "";
  const int File = open("/proc/self/stat", O_RDONLY);
  EXPECT(read(File, Line, sizeof(Line) - 1) > 0, true);
  close(File);
  return strstr(Line, ") S ");
}

static ssize_t allocateDuringFork(void *Unused, const char *Text, size_t Size) {
  (void)Text;
  for (IsFlushing = true; !isMainAsleep();)
    sched_yield();
  allocate(Unused);
  return Size;
}

static void *flushAll(void *Unused) {
  EXPECT(fflush(NULL), 0);
  return Unused;
}

/// The fork waits for the lock over all streams, whose holder needs the checker's lock.
static void forkDuringFlush(void) {
  FILE *File = fopencookie(NULL, "w", (cookie_io_functions_t){.write = allocateDuringFork});
  fputc('x', File);
  pthread_t Flusher;
  EXPECT(pthread_create(&Flusher, NULL, flushAll, NULL), 0);
  while (!IsFlushing)
    sched_yield();
  inChild(&(cl_int){0}, 0);
  EXPECT(pthread_join(Flusher, NULL), 0);
  fclose(File);
}

CASES(manyThreads, waitOnAnotherThread, callDuringRead, fillDuringLaunch, forkWithWatchedMemory,
      forkWithEarlyHandler, forkDuringFlush)
