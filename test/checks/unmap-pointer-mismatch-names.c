// RUN: %expect unmap-pointer-mismatch %s

#include "Inputs/common.h"

void passesAddressOfPointer(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, &P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '&P' did not come from a map{{.*}}[opencl-unmap-pointer-mismatch]
}
