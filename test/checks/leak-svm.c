// RUN: %expect leak %s

#include "Inputs/common.h"

// Faults.

void everyRound(int N) {
  for (int I = 0; I < N; ++I) {
    int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: shared memory 'P' is not released; call
    // clSVMFree{{.*}}[opencl-leak]
    clSetKernelArgSVMPointer(Kernel, 0, P);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clFinish(Queue);
  }
}

void earlyReturn(int Skip) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: shared memory 'P' is not released on every
  // path{{.*}}[opencl-leak]
  if (Skip)
    return;
  clSVMFree(Context, P);
}

// Legal look-alikes.

int *returnsInterior(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  return P + 1;
}

void enqueuesFree(void) {
  void *Blocks[] = {clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0),
                    clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0)};
  clEnqueueSVMFree(Queue, 2, Blocks, NULL, NULL, 0, NULL, NULL);
}

void allocationFails(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  if (!P)
    return;
  clSVMFree(Context, P);
}

struct Node {
  struct Node *Next;
};

struct Node *linked(void) {
  struct Node *Head =
      clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  Head->Next = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  return Head;
}
