// RUN: %expect use-while-mapped %s

#include "Inputs/common.h"

void namesBuffer(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel uses 'B'{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}
