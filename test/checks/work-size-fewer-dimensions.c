// A dimension past work_dim has local size 1, so a 1-D launch cannot meet reqd_work_group_size(8, 8, 1).
// RUN: %expect work-size %s

#include "Inputs/kernels.h"

void tooFewDimensions(void) {
  cl_kernel K = kernelOf("__attribute__((reqd_work_group_size(8, 8, 1)))"
                         "kernel void k() {}");
  size_t All[] = {64}, Group[] = {8};
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, All, Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size in dimension 1 is 1, but 'k' requires 8{{.*}}[opencl-work-size]
}
