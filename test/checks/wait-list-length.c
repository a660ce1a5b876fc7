// RUN: %expect wait-list %s

#include "Inputs/common.h"

void countExceedsList(cl_event E) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 2, &E, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}E'{{.*}}[opencl-wait-list]
}
