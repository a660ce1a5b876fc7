// clFinish waits for a write, and the write for a user event that is set only after clFinish.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=STUCK
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STUCK
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"
#include "Inputs/watchdog.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_mem Cell = createCell(&R, 0);
  cl_int Status;
  cl_event Start = clCreateUserEvent(R.Context, &Status);
  MUST(Status);
  const cl_int Value = 42;
  MUST(clEnqueueWriteBuffer(R.Queue, Cell, CL_FALSE, 0, sizeof(Value), &Value, 1, &Start, NULL));

  // STUCK: the wait has not returned
  startWatchdog();
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-user-event]
  MUST(clFinish(R.Queue));
  MUST(clSetUserEventStatus(Start, CL_COMPLETE));
#else
  MUST(clSetUserEventStatus(Start, CL_COMPLETE));
  MUST(clFinish(R.Queue));
#endif
  stopWatchdog();
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseEvent(Start));
  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
