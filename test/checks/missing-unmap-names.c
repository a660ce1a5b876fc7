// RUN: %expect missing-unmap %s

#include "Inputs/common.h"

void dropsResult(cl_mem B) {
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the mapping of 'B' is not unmapped{{.*}}[opencl-missing-unmap]
}
