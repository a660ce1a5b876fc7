// A new buffer is read on the assumption that it holds zeros. On PoCL it holds whatever the heap
// did, which varies from run to run; under the layer it holds poison.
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
  cl_int Total = 0;
  cl_mem Cell = clCreateBuffer(R.Context, CL_MEM_READ_WRITE, sizeof(Total), NULL, &Status);
  MUST(Status);
#ifndef FAULT
  const cl_int Zero = 0;
  MUST(clEnqueueFillBuffer(R.Queue, Cell, &Zero, sizeof(Zero), 0, sizeof(Total), 0, NULL, NULL));
#endif
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-uninitialized-buffer]
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(Total), &Total, 0, NULL, NULL));
  // STRICT: .c:[[@LINE+1]]: got -1515870811 instead of 0
  EXPECT(Total, 0);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
