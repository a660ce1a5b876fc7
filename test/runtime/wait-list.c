// A read counts one event to wait for but passes no list, and the driver rejects it.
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
  cl_mem Cell = createCell(&R, 41);
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Cell));
  const size_t One = 1;
  cl_event Ran;
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, &Ran));
  MUST(clFinish(R.Queue));

  cl_int Result;
#ifdef FAULT
  // CL_INVALID_EVENT_WAIT_LIST
  // ERROR: .c:[[@LINE+2]]: OpenCL error -57{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-wait-list]
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(Result), &Result, 1, NULL, NULL));
#else
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(Result), &Result, 1, &Ran, NULL));
#endif
  EXPECT(Result, 42);

  MUST(clReleaseEvent(Ran));
  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
