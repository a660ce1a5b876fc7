// RUN: %expect stale-host-copy %s

#include "Inputs/common.h"

static void launch(cl_mem B) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

static const cl_mem_flags Copied = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;

// Faults.

void fillsTooLate(void) {
  int Data[Count];
  cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
  for (int I = 0; I < Count; ++I)
    Data[I] = I;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after 'B' was copied from
  // it{{.*}}[opencl-stale-host-copy] CHECK: note: CL_MEM_COPY_HOST_PTR copies it here, once
  launch(B);
}

static void advance(int *State) {
  ++State[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'State' is changed after{{.*}}[opencl-stale-host-copy]
}

void updatesEachRound(int *Data, int N) {
  cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
  for (int I = 0; I < N; ++I) {
    launch(B);
    advance(Data);
  }
}

void loadsTooLate(FILE *File) {
  int *Data = malloc(Size);
  cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
  fread(Data, 1, Size, File);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after{{.*}}[opencl-stale-host-copy]
  launch(B);
}

void refilledByLoop(size_t N) {
  int *Data = calloc(N, sizeof(int));
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, N * 4, Data, NULL);
  for (size_t I = 0; I < N; ++I)
    Data[I] = I;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after{{.*}}[opencl-stale-host-copy]
  clSetKernelArg(Kernel, 0, sizeof B, &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &N, NULL, 0, NULL, NULL);
}

int usedBeforeAndOverwrittenAfter(void) {
  int Data[Count] = {0}, Other[Count] = {0};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  const int First = Data[0];
  Data[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after{{.*}}[opencl-stale-host-copy]
  clSetKernelArg(Kernel, 0, sizeof B, &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Other, 0, NULL, NULL);
  return First;
}

// Legal look-alikes.

void sendsChange(int *Data) {
  cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
  Data[0] = 1;
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  launch(B);
}

void sendsThroughMap(int *Data) {
  cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
  Data[0] = 1;
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  memcpy(P, Data, Size);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  launch(B);
}

void scratchForSecondBuffer(int *Data) {
  cl_mem First = clCreateBuffer(Context, Copied, Size, Data, NULL);
  Data[0] = 1;
  cl_mem Second = clCreateBuffer(Context, Copied, Size, Data, NULL);
  clSetKernelArg(Kernel, 1, sizeof(cl_mem), &Second);
  launch(First);
}

void clearsBeforeReadingBack(int *Data, cl_mem Out) {
  cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
  memset(Data, 0, Size);
  launch(B);
  clEnqueueReadBuffer(Queue, Out, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  launch(B);
}

void outsideCopiedRange(int *Data) {
  cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
  Data[Count] = 1;
  launch(B);
}

int computesReferenceInPlace(int *Data, int *Result, cl_mem Out) {
  cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
  for (int I = 0; I < Count; ++I)
    Data[I] *= 2;
  launch(B);
  clEnqueueReadBuffer(Queue, Out, CL_TRUE, 0, Size, Result, 0, NULL, NULL);
  return memcmp(Data, Result, Size);
}

void wipesSecret(void) {
  int *Key = malloc(Size);
  fread(Key, 1, Size, stdin);
  cl_mem B = clCreateBuffer(Context, Copied, Size, Key, NULL);
  memset(Key, 0, Size);
  free(Key);
  launch(B);
}

void preparesNextRound(int *Data, int N) {
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, Copied, Size, Data, NULL);
    Data[0] = I + 1;
    launch(B);
    clReleaseMemObject(B);
  }
}

void poisonsBeforeUnseenRead(int *Data, void (*Fetch)(cl_mem, int *)) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  memset(Data, 0, Size);
  launch(B);
  Fetch(B, Data);
}

void hostKeepsOwnSimulation(int *State, int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, Size, State, NULL);
  int Result[Count];
  for (int I = 0; I < N; ++I) {
    launch(B);
    State[0] += 1;
  }
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Result, 0, NULL, NULL);
  printf("%d %d", State[0], Result[0]);
}

void seedsThenCountsOn(int N) {
  int Counter = 0;
  cl_mem B = clCreateBuffer(Context, Copied, sizeof(Counter), &Counter, NULL);
  for (Counter = 0; Counter < N; ++Counter)
    launch(B);
}
