// Takes the steps that its arguments name, in order, and prints any other argument.
#include "../../runtime/Inputs/rig.h"

#include <signal.h>
#include <unistd.h>

static cl_context Context;
static cl_command_queue Queue;

static void readAfterUnmap(void) {
  cl_int Value = 7, Status;
  cl_mem Cell = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, sizeof(Value), &Value, &Status);
  MUST(Status);
  cl_int *Mapped = clEnqueueMapBuffer(Queue, Cell, CL_TRUE, CL_MAP_READ, 0, 4, 0, 0, 0, &Status);
  MUST(Status);
  MUST(clEnqueueUnmapMemObject(Queue, Cell, Mapped, 0, NULL, NULL));
  printf("value %d\n", *Mapped);
  MUST(clFinish(Queue));
  MUST(clReleaseMemObject(Cell));
}

static void onTermination(int Signal) { _exit(Signal + 30); }

static void take(const char *Step) {
  if (!strcmp(Step, "fault")) {
    readAfterUnmap();
  } else if (!strcmp(Step, "refused")) {
    EXPECT(clEnqueueMarkerWithWaitList(Queue, 1, NULL, NULL), CL_INVALID_EVENT_WAIT_LIST);
  } else if (!strcmp(Step, "ask")) {
    EXPECT(clGetContextInfo(Context, 0x7777, 0, NULL, &(size_t){0}), CL_INVALID_VALUE);
  } else if (!strcmp(Step, "leak")) {
    MUST(clEnqueueMarkerWithWaitList(Queue, 0, NULL, &(cl_event){NULL}));
  } else if (!strcmp(Step, "echo")) {
    for (int Each; (Each = getchar()) != EOF;)
      putchar(Each);
    fputs("echoed\n", stderr);
  } else if (!strcmp(Step, "fail")) {
    exit(3);
  } else if (!strcmp(Step, "crash")) {
    *(volatile int *)(size_t)Step[5] = 0;
  } else if (!strcmp(Step, "raise")) {
    raise(SIGSEGV);
  } else if (!strcmp(Step, "catch")) {
    signal(SIGTERM, onTermination);
  } else if (!strcmp(Step, "pause")) {
    puts("pausing");
    pause();
  } else {
    puts(Step);
  }
}

int main(int Count, char **Words) {
  setvbuf(stdout, NULL, _IONBF, 0);
  cl_int Status;
  cl_device_id Device = findDevice();
  Context = clCreateContext(NULL, 1, &Device, NULL, NULL, &Status);
  MUST(Status);
  Queue = clCreateCommandQueue(Context, Device, 0, &Status);
  MUST(Status);
  // The driver has set a handler that would swallow a signal which is sent.
  signal(SIGSEGV, SIG_DFL);
  for (int I = 1; I < Count; ++I)
    take(Words[I]);
  MUST(clFinish(Queue));
  MUST(clReleaseCommandQueue(Queue));
  MUST(clReleaseContext(Context));
  return 0;
}
