// RUN: %expect missing-unmap %s

#include "Inputs/common.h"

// Faults.

int freedWhileMapped(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped; add
  // clEnqueueSVMUnmap{{.*}}[opencl-missing-unmap]
  int Result = P[0];
  clSVMFree(Context, P);
  // CHECK: note: freed here, still mapped
  return Result;
}

// Legal look-alikes.

int *callerUnmaps(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  return P;
}

void mapsForCaller(int *P) { clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL); }

void unmaps(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clFinish(Queue);
  clSVMFree(Context, P);
}

void fineGrain(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  clSVMFree(Context, P);
}
