// RUN: %expect stale-kernel-arg %s
// The kernel is an extern global, so the unseen bindGlobals() can set the argument
// again.

#include "Inputs/common.h"

void bindGlobals(void);

void globalKernelOutOfSight(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clReleaseMemObject(B);
  bindGlobals();
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}
