// The destination of a non-blocking read is used before any wait. On PoCL the outcome is a race;
// under the layer the read has not started.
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
  cl_mem Cell = createCell(&R, 42);
  cl_int Value = 0;
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(Value), &Value, 0, NULL, NULL));
#ifndef FAULT
  MUST(clFinish(R.Queue));
#endif
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-unfinished-transfer]
  const cl_int Result = Value;
  MUST(clFinish(R.Queue));
  // STRICT: .c:[[@LINE+1]]: got 0 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
