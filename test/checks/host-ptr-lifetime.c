// RUN: %expect host-ptr-lifetime %s

#include "Inputs/common.h"

// Faults.

void freedBeforeLaunch(void) {
  int *Data = calloc(1, Size);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  free(Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of 'Data' ends while 'B', which was made
  // over it, is still to be used{{.*}}[opencl-host-ptr-lifetime] CHECK: note: lent to OpenCL with
  // CL_MEM_USE_HOST_PTR here
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void releaseDoesNotWait(void) {
  int *Data = calloc(1, Size);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clReleaseMemObject(B);
  free(Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of 'Data' ends
  // while{{.*}}[opencl-host-ptr-lifetime]
}

cl_mem returnsBufferOverLocal(void) {
  int Data[Count] = {0};
  return clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of 'Data' ends
  // while{{.*}}[opencl-host-ptr-lifetime]
}

void freesBeforeRelease(void) {
  int *Data = calloc(1, Size);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  clFinish(Queue);
  free(Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of 'Data' ends while 'B', which was made
  // over it, still exists; drivers tolerate{{.*}}[opencl-host-ptr-lifetime]
  clReleaseMemObject(B);
}

// Legal look-alikes.

cl_mem copies(void) {
  int Data[Count] = {0};
  return clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
}

cl_mem staticStorage(void) {
  static int Data[Count];
  return clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
}

void releasesThenFinishes(int N) {
  for (int I = 0; I < N; ++I) {
    int Data[Count] = {I};
    cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clReleaseMemObject(B);
    clFinish(Queue);
  }
}

static void CL_CALLBACK dispose(cl_mem B, void *Data) { free(Data); }

cl_mem destructorCallback(void) {
  int *Data = calloc(1, Size);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  if (!B) {
    free(Data);
    return NULL;
  }
  clSetMemObjectDestructorCallback(B, dispose, Data);
  return B;
}

cl_mem lendsOrCopies(int Lend) {
  int *Data = calloc(1, Size);
  cl_mem B =
      clCreateBuffer(Context, Lend ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  if (!Lend)
    free(Data);
  return B;
}

void releaseBuffer(cl_mem B);

void unseenRelease(void) {
  int Data[Count] = {0};
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  releaseBuffer(B);
}

static cl_mem Current;

void staleHandleRemains(void) {
  int Data[Count] = {0};
  Current = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  clReleaseMemObject(Current);
}

int main(void) {
  int Data[Count] = {0};
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  return clFinish(Queue);
}

struct Owner {
  int *Data;
  cl_mem Buffer;
};

static void destroy(struct Owner *O) {
  if (O->Buffer)
    clReleaseMemObject(O->Buffer);
  free(O->Data);
}

void retainedAndReleased(void) {
  struct Owner O = {calloc(1, Size)};
  O.Buffer = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, O.Data, NULL);
  clRetainMemObject(O.Buffer);
  clEnqueueMapBuffer(Queue, O.Buffer, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clReleaseMemObject(O.Buffer);
  destroy(&O);
}

void releasesManyInLoop(int N) {
  int *Data = calloc(N, Size);
  cl_mem *All = malloc(N * sizeof(cl_mem));
  for (int I = 0; I < N; ++I)
    All[I] = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data + I * Count, NULL);
  for (int I = 0; I < N; ++I)
    clReleaseMemObject(All[I]);
  free(Data);
  free(All);
}
