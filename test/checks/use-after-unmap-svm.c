// RUN: %expect use-after-unmap %s

#include "Inputs/common.h"

// Faults.

void rightAfter(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  P[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written after it was
  // unmapped{{.*}}[opencl-use-after-unmap] CHECK: note: unmapped here; finish with the memory
  // first, or map it again
}

// Legal look-alikes.

void mappedAgain(int *Out) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0), *Second = P + 1;
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueSVMMemcpy(Queue, CL_TRUE, Out, P, Size, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  Out[0] = *Second;
}

void fineGrain(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  P[0] = 1;
}

void unknownGrain(int *P) {
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  P[0] = 1;
}

void otherHalfStaysMapped(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, 2 * Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P + Count, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  P[Count] = 1;
}

// This fault is left to opencl-svm-unmapped-access.
int afterLaterCommand(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  return P[0];
}
