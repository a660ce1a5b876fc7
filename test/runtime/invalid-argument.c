// A buffer is read into a null pointer, and the driver rejects the read.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_mem Cell = createCell(&R, 42);
  cl_int Result = 0;
#ifdef FAULT
  cl_int *Target = NULL;
#else
  cl_int *Target = &Result;
#endif
  // CL_INVALID_VALUE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -30{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-invalid-argument]
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(cl_int), Target, 0, NULL, NULL));
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
