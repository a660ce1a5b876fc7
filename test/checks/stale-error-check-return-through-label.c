// RUN: %expect stale-error-check %s
// Minor: no command is skipped here, which the model takes for a failure that the function can bear.
// The launch fails, and the function returns the earlier success through its clean-up label.

#include "Inputs/common.h"

cl_int leavesWithSuccess(void) {
  cl_int Err = clFlush(Queue);
  if (Err != CL_SUCCESS)
    goto Out;
  if (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL) != CL_SUCCESS)
    goto Out;
  Err = clFinish(Queue);
Out:
  return Err;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-stale-error-check]
}
