// RUN: %expect double-release %s

#include "Inputs/common.h"

extern int Host[Count];

// Faults.

void twice(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clReleaseMemObject(B);
  clReleaseMemObject(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is released a second time{{.*}}[opencl-double-release]
}

static cl_kernel Shared;

void init(cl_program P) { Shared = clCreateKernel(P, "k", NULL); }

void done(void) {
  MUST(clReleaseKernel(Shared));
  MUST(clReleaseKernel(Shared));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Shared' is released a second time{{.*}}[opencl-double-release]
}

void aliasWithoutRetain(int InPlace) {
  cl_mem In = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cl_mem Out = InPlace ? In : clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clReleaseMemObject(In);
  clReleaseMemObject(Out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is released a second time{{.*}}[opencl-double-release]
}

void cleanupLabel(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL) != CL_SUCCESS) {
    clReleaseMemObject(B);
    goto Out;
  }
  clFinish(Queue);
Out:
  clReleaseMemObject(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is released a second time{{.*}}[opencl-double-release]
}

struct State {
  cl_mem Buffer;
};

static void destroy(struct State *S) {
  if (S->Buffer) {
    clReleaseMemObject(S->Buffer);
  }
}

void destroysTwice(void) {
  struct State S = {clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL)};
  destroy(&S);
  destroy(&S);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: in this call to 'destroy', 'S->Buffer' is released a second time{{.*}}[opencl-double-release]
}

void eventOfEarlierRound(int N) {
  cl_event E;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  for (int I = 0; I < N; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clReleaseEvent(E);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'E' is released a second time{{.*}}[opencl-double-release]
  }
}

void releasesQueryResult(void) {
  cl_context C = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), Lent;
  cl_command_queue Q = clCreateCommandQueueWithProperties(C, Device, NULL, NULL);
  clGetCommandQueueInfo(Q, CL_QUEUE_CONTEXT, sizeof Lent, &Lent, NULL);
  clReleaseContext(Lent);
  clReleaseContext(C);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'C' is released a second time{{.*}}[opencl-double-release]
}

void freesSvmTwice(void) {
  void *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clSVMFree(Context, P);
  clSVMFree(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is freed a second time{{.*}}[opencl-double-release]
}

// Legal look-alikes.

void retainedAlias(int InPlace) {
  cl_mem In = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL), Out = In;
  if (InPlace)
    clRetainMemObject(Out);
  else
    Out = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clReleaseMemObject(In);
  clReleaseMemObject(Out);
}

void comparesAliases(int InPlace) {
  cl_mem In = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cl_mem Out = InPlace ? In : clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clReleaseMemObject(In);
  if (Out != In)
    clReleaseMemObject(Out);
}

static void drop(cl_mem *B) {
  if (*B)
    clReleaseMemObject(*B);
  *B = NULL;
}

void guardedCleanup(int Early) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (Early)
    drop(&B);
  drop(&B);
}

void clearsWithMemset(void) {
  struct {
    cl_mem A, B;
  } S = {clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL),
         clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL)};
  clReleaseMemObject(S.A);
  clReleaseMemObject(S.B);
  memset(&S, 0, sizeof S);
  if (S.B)
    clReleaseMemObject(S.B);
}

void rootDevice(void) {
  cl_device_id D;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &D, NULL);
  clReleaseDevice(D);
  clReleaseDevice(D);
}

void retainsQueryResult(cl_command_queue Q) {
  cl_context C;
  clGetCommandQueueInfo(Q, CL_QUEUE_CONTEXT, sizeof C, &C, NULL);
  clRetainContext(C);
  clReleaseContext(C);
}

cl_command_queue openQueue(void) {
  cl_context C = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  return clCreateCommandQueueWithProperties(C, Device, NULL, NULL);
}

void closesThroughQuery(void) {
  cl_command_queue Q = openQueue();
  cl_context C;
  clGetCommandQueueInfo(Q, CL_QUEUE_CONTEXT, sizeof C, &C, NULL);
  clReleaseCommandQueue(Q);
  clReleaseContext(C);
}

void closesCallersQueue(cl_command_queue Q) {
  cl_context C;
  clGetCommandQueueInfo(Q, CL_QUEUE_CONTEXT, sizeof C, &C, NULL);
  clReleaseCommandQueue(Q);
  clReleaseContext(C);
}

void arrayOfEvents(void) {
  cl_event All[100];
  for (int I = 0; I < 100; ++I)
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &All[I]);
  for (int I = 0; I < 100; ++I)
    clReleaseEvent(All[I]);
}

void unwindsPartialArray(int N, cl_mem *All) {
  int I;
  for (I = 0; I < N; ++I)
    if (!(All[I] = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL)))
      goto Fail;
  return;
Fail:
  while (I--)
    clReleaseMemObject(All[I]);
}

struct Node {
  cl_mem Buffer;
  struct Node *Next;
};

void walksList(struct Node *N) {
  for (; N; N = N->Next)
    clReleaseMemObject(N->Buffer);
}

struct Counted {
  int Users;
  cl_mem Buffer;
};

static void unref(struct Counted *C) {
  if (--C->Users == 0)
    clReleaseMemObject(C->Buffer);
}

void ownCount(struct Counted *C) {
  unref(C);
  unref(C);
}

void drainsCount(cl_mem B) {
  cl_uint N;
  clGetMemObjectInfo(B, CL_MEM_REFERENCE_COUNT, sizeof N, &N, NULL);
  while (N--)
    clReleaseMemObject(B);
}

void retriesFailedRelease(cl_mem B) {
  if (clReleaseMemObject(B) != CL_SUCCESS)
    clReleaseMemObject(B);
}

void swapsBuffers(int N) {
  cl_mem Both[2] = {clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL),
                    clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL)};
  for (int I = 0; I < N; ++I) {
    cl_mem T = Both[0];
    Both[0] = Both[1];
    Both[1] = T;
  }
  clReleaseMemObject(Both[0]);
  clReleaseMemObject(Both[1]);
}

void takeReference(cl_mem B);

void retainedOutOfSight(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  takeReference(B);
  clReleaseMemObject(B);
  clReleaseMemObject(B);
}

static void CL_CALLBACK onDone(cl_event E, cl_int State, void *Data) { clReleaseEvent(E); }

void callbackOwnsOne(void) {
  cl_event E;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clRetainEvent(E);
  clSetEventCallback(E, CL_COMPLETE, onDone, NULL);
  clReleaseEvent(E);
}

void keepsBest(int N) {
  cl_mem Best = NULL;
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
    if (rand()) {
      if (Best)
        clReleaseMemObject(Best);
      Best = B;
    } else
      clReleaseMemObject(B);
  }
  if (Best)
    clReleaseMemObject(Best);
}

void reducesInStages(int N) {
  cl_mem Input = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL), From = Input;
  for (; N > 1; N /= 2) {
    cl_mem To = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
    if (From != Input)
      clReleaseMemObject(From);
    From = To;
  }
  if (From != Input)
    clReleaseMemObject(From);
  clReleaseMemObject(Input);
}
