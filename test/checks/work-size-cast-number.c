// RUN: %expect work-size %s
// A size_t is cast to a pointer.

#include "Inputs/common.h"

void numberForArray(size_t N) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, (size_t *)N, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-work-size]
}
