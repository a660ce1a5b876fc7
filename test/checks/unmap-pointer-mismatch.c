// RUN: %expect unmap-pointer-mismatch %s

#include "Inputs/common.h"

// Faults.

void advances(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  *P++ = 1;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has moved since the map returned it{{.*}}[opencl-unmap-pointer-mismatch]
  // CHECK: note: mapped here
}

void advancesInLoop(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < Count; ++I)
    *P++ = I;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has moved{{.*}}[opencl-unmap-pointer-mismatch]
}

void swapsBuffers(void) {
  cl_mem In = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  cl_mem Out = clCreateBuffer(Context, CL_MEM_WRITE_ONLY, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, In, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, Out, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' was mapped from another object than 'Out'{{.*}}[opencl-unmap-pointer-mismatch]
}

void swapsParameters(cl_mem In, cl_mem Out) {
  int *From = clEnqueueMapBuffer(Queue, In, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  int *To = clEnqueueMapBuffer(Queue, Out, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  *To = *From;
  clEnqueueUnmapMemObject(Queue, In, To, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'To' was mapped from another object than 'In'{{.*}}[opencl-unmap-pointer-mismatch]
}

void passesHeapBlock(cl_mem B) {
  int *Copy = malloc(Size);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  memcpy(Copy, P, Size);
  clEnqueueUnmapMemObject(Queue, B, Copy, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Copy' did not come from a map of 'B'{{.*}}[opencl-unmap-pointer-mismatch]
}

void passesCopySource(void) {
  int Host[Count] = {0};
  cl_mem B = clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, Size, Host,
                            NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' did not come from a map{{.*}}[opencl-unmap-pointer-mismatch]
}

void ownStorageAtOffset(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 16, 16, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' points into the host memory behind 'B', but not where the mapping starts{{.*}}[opencl-unmap-pointer-mismatch]
}

void ownStorage(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is the host memory behind 'B', not the map's result; drivers accept it{{.*}}[opencl-unmap-pointer-mismatch]
}

void ownStoragePlusOffset(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 16, 16, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Host + 4, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host{{.*}}' is the host memory behind 'B'{{.*}}[opencl-unmap-pointer-mismatch]
}

static void giveBack(cl_mem B, void *Data) {
  clEnqueueUnmapMemObject(Queue, B, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' has moved{{.*}}[opencl-unmap-pointer-mismatch]
  // CHECK: note: through this call to 'giveBack'
}

void skipsHeader(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  giveBack(B, P + 1);
}

void confusesTwoLentBuffers(void) {
  int First[Count], Second[Count];
  cl_mem A = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, First, NULL);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Second, NULL);
  int *P = clEnqueueMapBuffer(Queue, A, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' was mapped from another object than 'B'{{.*}}[opencl-unmap-pointer-mismatch]
}

// Legal look-alikes.

void casts(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  uintptr_t Bits = (uintptr_t)&P[0];
  clEnqueueUnmapMemObject(Queue, B, (void *)Bits, 0, NULL, NULL);
}

void movesBack(cl_mem B, int N) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  P += N;
  P -= N;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void movesBackAfterLoop(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < Count; ++I)
    *P++ = I;
  clEnqueueUnmapMemObject(Queue, B, P - Count, 0, NULL, NULL);
}

void usesAnotherQueue(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 16, 16, 0, NULL, NULL, NULL);
  cl_mem Same = B;
  clEnqueueUnmapMemObject(OtherQueue, Same, P, 0, NULL, NULL);
}

void mappedByCaller(cl_mem B, void *P) {
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void resultReplacesOwnPointer(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  Host = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Host, 0, NULL, NULL);
}

void bufferOverSharedMemory(void) {
  void *Svm = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Svm, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Svm, 0, NULL, NULL);
}
