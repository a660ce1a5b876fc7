// A launch is not asked for its event, yet the event is released. The compiler is told to fill
// uninitialized variables with a pattern, and the release crashes on that address.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -ftrivial-auto-var-init=pattern -Wno-uninitialized -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not --crash %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=CRASH
// RUN: not --crash %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=CRASH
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
#ifdef FAULT
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, NULL));
#else
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, &Ran));
#endif
  EXPECT(readInt(&R, Cell, 0), 42);

  // CRASH: releasing the event
  // CRASH-NOT: survived
  puts("releasing the event");
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-uninitialized-handle]
  MUST(clReleaseEvent(Ran));
  puts("survived");

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
