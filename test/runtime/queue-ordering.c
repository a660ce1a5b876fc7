// A second queue reads a buffer that the first one writes, with nothing to order the two. On PoCL
// the outcome is a race; under the layer the read overtakes the write.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_command_queue Side = clCreateCommandQueue(R.Context, R.Device, 0, &Status);
  MUST(Status);
  cl_mem Cell = createCell(&R, 0);
  const cl_int Value = 42;
  cl_event Written;
  MUST(clEnqueueWriteBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(Value), &Value, 0, NULL, &Written));

  cl_int Result;
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-queue-ordering]
  MUST(clEnqueueReadBuffer(Side, Cell, CL_TRUE, 0, sizeof(Result), &Result, 0, NULL, NULL));
#else
  MUST(clFlush(R.Queue));
  MUST(clEnqueueReadBuffer(Side, Cell, CL_TRUE, 0, sizeof(Result), &Result, 1, &Written, NULL));
#endif
  MUST(clFinish(R.Queue));
  // STRICT: .c:[[@LINE+1]]: got 0 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseEvent(Written));
  MUST(clReleaseMemObject(Cell));
  MUST(clReleaseCommandQueue(Side));
  closeRig(&R);
  return 0;
}
