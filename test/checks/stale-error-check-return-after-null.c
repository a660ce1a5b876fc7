// RUN: %expect stale-error-check %s
// Minor: no command is skipped here, which the model takes for a failure that the function can bear.
// The creation's failure is seen through its null handle, and the earlier success is
// returned.

#include "Inputs/common.h"

cl_int returnsSuccess(cl_mem *Out) {
  cl_int Err = clFlush(Queue);
  if (Err != CL_SUCCESS)
    return Err;
  *Out = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (!*Out) {
    return Err;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-stale-error-check]
  }
  return CL_SUCCESS;
}
