// RUN: %expect double-unmap %s

#include "Inputs/common.h"

// Faults.

void twice(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is unmapped a second
  // time{{.*}}[opencl-double-unmap]
}

// Legal look-alikes.

void oncePerMap(int N) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  for (int I = 0; I < N; ++I) {
    clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
    clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
    clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
    clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  }
}

void fineGrain(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
}
