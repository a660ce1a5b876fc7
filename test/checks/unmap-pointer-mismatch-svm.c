// RUN: %expect unmap-pointer-mismatch %s

#include "Inputs/common.h"

// Faults.

void advanced(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  *P++ = 1;
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: no mapping starts at
  // 'P'{{.*}}[opencl-unmap-pointer-mismatch]
}

void neverMapped(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: no mapping starts at
  // 'P'{{.*}}[opencl-unmap-pointer-mismatch]
}

// Legal look-alikes.

void interiorPointer(size_t First) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, 2 * Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P + First, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, &P[First], 0, NULL, NULL);
}

void callerMapped(int *P) { clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL); }

void fineGrain(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
}
