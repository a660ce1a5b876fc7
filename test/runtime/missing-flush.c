// A blocking read on a second queue waits for a write on the first, which nothing flushes. PoCL
// starts the write at once; under the layer it never starts.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STUCK
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"
#include "Inputs/watchdog.h"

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
#ifndef FAULT
  MUST(clFlush(R.Queue));
#endif

  cl_int Result;
  // STUCK: the wait has not returned
  startWatchdog();
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-missing-flush]
  MUST(clEnqueueReadBuffer(Side, Cell, CL_TRUE, 0, sizeof(Result), &Result, 1, &Written, NULL));
  stopWatchdog();
  EXPECT(Result, 42);

  MUST(clReleaseEvent(Written));
  MUST(clReleaseMemObject(Cell));
  MUST(clReleaseCommandQueue(Side));
  closeRig(&R);
  return 0;
}
