// RUN: %expect stale-error-check %s
// The finding belongs on the call of the shared checker.

#include "Inputs/common.h"

static void check(cl_int Status) {
  if (Status != CL_SUCCESS)
    exit(1);
}

void throughChecker(void) {
  cl_int Err = clFlush(Queue);
  check(Err);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  check(Err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-stale-error-check]
}
