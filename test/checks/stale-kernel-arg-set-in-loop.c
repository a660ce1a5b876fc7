// RUN: %expect stale-kernel-arg %s
// A loop of unknown length sets every argument again.

#include "Inputs/common.h"

void replacedInLoop(cl_mem *All, int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 2, sizeof(cl_mem), &B);
  clReleaseMemObject(B);
  for (int I = 0; I < N; ++I)
    clSetKernelArg(Kernel, I, sizeof(cl_mem), &All[I]);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}
