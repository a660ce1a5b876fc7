// RUN: %expect handle-type %s

#include "Inputs/common.h"

void addressOfHandle(cl_mem B) {
  clReleaseMemObject((void *)&B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}&B' points to host memory{{.*}}[opencl-handle-type]
}
