// The peak memory of the program and of cl-lint-run does not grow once the checker's histories are
// full: a run of four times as many rounds needs no more.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: FileCheck %s < %t.json

#include "Inputs/cases.h"

#include <unistd.h>

enum { ShortRun = 2000, LongRun = 4 * ShortRun };
/// Room for the heap to fragment. It is less for each round than a record of its objects would
/// take.
enum { SlackKiB = 4096 };

static long peakKiB(pid_t Process) {
  char Line[256];
  snprintf(Line, sizeof(Line), "/proc/%d/status", Process);
  FILE *File = fopen(Line, "r");
  long Peak = 0;
  while (fgets(Line, sizeof(Line), File))
    sscanf(Line, "VmHWM: %ld", &Peak);
  fclose(File);
  EXPECT(Peak > 0, true);
  return Peak;
}

static void oneRound(cl_mem Lasting) {
  cl_command_queue Loose = newQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_int *Host = newArray(1);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  cl_event Gate = newGate(), Copied;
  MUST(clEnqueueCopyBuffer(Loose, Buffer, Lasting, 0, 0, Bytes, 1, &Gate, &Copied));
  openGate(Gate);
  await(Copied);
  drop(Buffer);
  MUST(clReleaseCommandQueue(Loose));

  increment(&R, Lasting, Ints);
  download(Lasting, CL_FALSE, Host);
  cl_int *Mapped = mapAll(Lasting, CL_MAP_READ);
  unmap(&R, Lasting, Mapped);
  // warning: read after it was unmapped [use-after-unmap] x8000
  EXPECT(*Mapped + *Host, 4);
  free(Host);
  freeBlock(newBlock(0));
}

static void rounds(void) {
  cl_mem Lasting = newBuffer(0);
  long Program = 0, Launcher = 0;
  for (int Round = 0; Round < LongRun; ++Round) {
    if (Round == ShortRun) {
      Program = peakKiB(getpid());
      Launcher = peakKiB(getppid());
    }
    oneRound(Lasting);
  }
  Program = peakKiB(getpid()) - Program;
  Launcher = peakKiB(getppid()) - Launcher;
  printf("the program grew by %ld KiB, and cl-lint-run by %ld KiB\n", Program, Launcher);
  EXPECT(Program < SlackKiB && Launcher < SlackKiB, true);
  drop(Lasting);
}

/// Each command follows all the gates before it. To remember that would take hundreds of MiB.
// CHECK: since the program has hundreds of user events open at once
static void manyGates(void) {
  enum { Count = 3000, MostKiB = 64 << 10 };
  static cl_event Gates[Count], Markers[Count];
  const long Before = peakKiB(getpid());
  for (int I = 0; I < Count; ++I) {
    Gates[I] = newGate();
    MUST(clEnqueueMarkerWithWaitList(R.Queue, 1, &Gates[I], &Markers[I]));
  }
  for (int I = 0; I < Count; ++I) {
    openGate(Gates[I]);
    await(Markers[I]);
  }
  const long Growth = peakKiB(getpid()) - Before;
  printf("the gates took %ld KiB\n", Growth);
  EXPECT(Growth < MostKiB, true);
}

CASES(rounds, manyGates)
