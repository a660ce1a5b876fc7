// RUN: %expect use-while-mapped %s

#include "Inputs/common.h"

// Faults.

void launches(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel uses 'P' while it is mapped for
  // writing{{.*}}[opencl-use-while-mapped]
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
}

// Legal look-alikes.

void unmapsBeforeLaunch(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void bothRead(int *Out) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  clEnqueueSVMMemcpy(Queue, CL_TRUE, Out, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
}

void hostSideOfTransfer(cl_mem B) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
}

void fineGrain(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}
