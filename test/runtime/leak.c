// Each launch returns an event that is waited for and never released. The results are right; the
// events stay allocated until the process ends.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: %plain %t.faulty
// RUN: %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left
//
// STRICT: live events: 100{{$}}

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_mem Cell = createCell(&R, 0);
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Cell));
  const size_t One = 1;
  for (int Round = 0; Round < 100; ++Round) {
    cl_event Ran;
    // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-leak]
    MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, &Ran));
    MUST(clWaitForEvents(1, &Ran));
#ifndef FAULT
    MUST(clReleaseEvent(Ran));
#endif
  }
  EXPECT(readInt(&R, Cell, 0), 100);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
