// RUN: %expect uninitialized-handle %s

#include "Inputs/common.h"

extern int Host[Count];

// Faults.

void eventNeverAskedFor(void) {
  cl_event Done;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clWaitForEvents(1, &Done);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Done' has never been set when clWaitForEvents is given it{{.*}}[opencl-uninitialized-handle]
}

void jumpsPastCreation(void) {
  cl_mem B;
  if (clFinish(Queue) != CL_SUCCESS)
    goto Out;
  B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
Out:
  clReleaseMemObject(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' may never have been set when clReleaseMemObject is given it{{.*}}[opencl-uninitialized-handle]
}

void eventOfFailedCommand(void) {
  cl_event Done;
  if (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Done) != CL_SUCCESS)
    goto Out;
  clWaitForEvents(1, &Done);
Out:
  clReleaseEvent(Done);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Done' may never have been set when clReleaseEvent is given it{{.*}}[opencl-uninitialized-handle]
}

void partlyFilledList(void) {
  cl_event All[2];
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &All[0]);
  clWaitForEvents(2, All);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 1 of 'All' has never been set when clWaitForEvents is given it{{.*}}[opencl-uninitialized-handle]
}

void bindsBeforeCreating(void) {
  cl_mem B;
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' has never been set when clSetKernelArg is given it{{.*}}[opencl-uninitialized-handle]
  B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
}

void nullBuffer(void) {
  cl_mem B = NULL;
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is null when clEnqueueReadBuffer is given it, which is an error{{.*}}[opencl-uninitialized-handle]
}

static void createByValue(cl_mem B) {
  B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
}

void lostInCallee(void) {
  cl_mem B;
  createByValue(B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' has never been set when clEnqueueReadBuffer is given it{{.*}}[opencl-uninitialized-handle]
}

struct Job {
  cl_mem In, Out;
};

void forgetsField(void) {
  struct Job *J = malloc(sizeof *J);
  J->In = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, J->Out, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'J->Out' has never been set when clEnqueueReadBuffer is given it{{.*}}[opencl-uninitialized-handle]
}

// Legal look-alikes.

void openBuffer(cl_mem *Out);

void outParameter(void) {
  cl_mem B;
  openBuffer(&B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

static cl_int create(cl_mem *Out) {
  cl_int Err;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, &Err);
  if (Err != CL_SUCCESS)
    return Err;
  *Out = B;
  return CL_SUCCESS;
}

void setOnSuccess(void) {
  cl_mem B;
  if (create(&B) == CL_SUCCESS)
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void usedUpToCount(int First, int Second) {
  cl_event All[2];
  cl_uint N = 0;
  if (First)
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &All[N++]);
  if (Second)
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &All[N++]);
  if (N)
    clWaitForEvents(N, All);
  for (cl_uint I = 0; I < N; ++I)
    clReleaseEvent(All[I]);
}

void nullArgument(void) {
  cl_mem None = NULL;
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &None);
}

void sameCondition(int Flags) {
  cl_event E;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, Flags & 4 ? &E : NULL);
  if (Flags & 4)
    clReleaseEvent(E);
}

struct Options {
  int Profile;
};
void logStep(void);

void sameOption(const struct Options *O) {
  cl_event E;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, O->Profile ? &E : NULL);
  logStep();
  if (O->Profile)
    clReleaseEvent(E);
}

void fromSecondRound(int N) {
  cl_event Last;
  for (int I = 0; I < N; ++I) {
    if (I > 0)
      clReleaseEvent(Last);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Last);
  }
}

void setInLoop(int N) {
  cl_event Last;
  for (int I = 0; I < N; ++I)
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Last);
  clWaitForEvents(1, &Last);
}

void filledByLoop(int N) {
  cl_event *All = malloc(N * sizeof *All);
  for (int I = 0; I < N; ++I)
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &All[I]);
  clWaitForEvents(N, All);
}

void filledByDriver(cl_program P) {
  cl_kernel All[4];
  cl_uint N;
  clCreateKernelsInProgram(P, 4, All, &N);
  for (cl_uint I = 0; I < N; ++I)
    clReleaseKernel(All[I]);
}

enum Mode { Small, Large };

void everyMode(enum Mode M) {
  cl_mem B;
  switch (M) {
  case Small:
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
    break;
  case Large:
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, 2 * Size, NULL, NULL);
    break;
  }
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void fatal(const char *Why);

void stopsOutOfSight(void) {
  cl_event E;
  if (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E) != CL_SUCCESS)
    fatal("launch");
  clReleaseEvent(E);
}

void guardedCleanup(void) {
  cl_mem B = NULL;
  if (clFinish(Queue) != CL_SUCCESS)
    goto Out;
  B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
Out:
  if (B)
    clReleaseMemObject(B);
}

void fallsBackToCpu(cl_platform_id P) {
  cl_device_id D;
  if (clGetDeviceIDs(P, CL_DEVICE_TYPE_GPU, 1, &D, NULL) != CL_SUCCESS)
    clGetDeviceIDs(P, CL_DEVICE_TYPE_CPU, 1, &D, NULL);
  clCreateCommandQueueWithProperties(Context, Device, NULL, NULL);
  clRetainDevice(D);
}

void floatCondition(float Scale) {
  cl_mem B;
  if (Scale > 1.0f)
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clFinish(Queue);
  if (Scale > 1.0f)
    clReleaseMemObject(B);
}

void stringCondition(const char *Mode) {
  cl_mem B;
  if (!strcmp(Mode, "gpu"))
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clFinish(Queue);
  if (!strcmp(Mode, "gpu"))
    clReleaseMemObject(B);
}

void ladderOfLabels(void) {
  cl_int Err;
  cl_mem In, Out;
  cl_event E;
  In = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, &Err);
  if (Err)
    goto None;
  Out = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, &Err);
  if (Err)
    goto First;
  if (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E))
    goto Second;
  clReleaseEvent(E);
Second:
  clReleaseMemObject(Out);
First:
  clReleaseMemObject(In);
None:;
}

void accumulatedStatus(void) {
  cl_event A, B;
  cl_int Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &A);
  Err |= clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &B);
  if (Err != CL_SUCCESS)
    return;
  clReleaseEvent(A);
  clReleaseEvent(B);
}

void searchesDevices(cl_device_id *All, int N) {
  cl_device_id Best;
  int Found = 0;
  for (int I = 0; I < N; ++I)
    if (rand()) {
      Best = All[I];
      Found = 1;
    }
  if (Found)
    clRetainDevice(Best);
}

extern int Profiling;
void logProgress(void);

void sameGlobal(void) {
  cl_event E;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, Profiling ? &E : NULL);
  logProgress();
  if (Profiling)
    clReleaseEvent(E);
}

void impliedCondition(int Stages) {
  cl_mem B;
  if (Stages > 1)
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  for (int I = 1; I < Stages; ++I)
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void copiedStructure(const void *Saved) {
  struct {
    cl_mem B;
  } S;
  memcpy(&S, Saved, sizeof S);
  clEnqueueReadBuffer(Queue, S.B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void releasesNullUnchecked(void) {
  cl_mem B = NULL;
  clReleaseMemObject(B);
}

void onlyDevice(cl_program P) {
  size_t N;
  cl_device_id None = NULL;
  clGetKernelWorkGroupInfo(Kernel, None, CL_KERNEL_WORK_GROUP_SIZE, sizeof N, &N, NULL);
}
