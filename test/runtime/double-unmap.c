// One mapping is unmapped twice, and the driver rejects the second unmap.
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
  cl_int Status;
  cl_mem Cell = createCell(&R, 0);
  cl_int *Value = clEnqueueMapBuffer(R.Queue, Cell, CL_TRUE, CL_MAP_WRITE, 0, sizeof(cl_int), 0,
                                     NULL, NULL, &Status);
  MUST(Status);
  *Value = 42;
  MUST(clEnqueueUnmapMemObject(R.Queue, Cell, Value, 0, NULL, NULL));
#ifdef FAULT
  // CL_INVALID_VALUE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -30{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-double-unmap]
  MUST(clEnqueueUnmapMemObject(R.Queue, Cell, Value, 0, NULL, NULL));
#endif
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
