// The host stores through a mapping for reading. On PoCL the store reaches the buffer; under the
// layer the pages are read-only.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: %plain %t.faulty
// RUN: not --crash %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

#ifdef FAULT
#define ACCESS CL_MAP_READ
#else
#define ACCESS (CL_MAP_READ | CL_MAP_WRITE)
#endif

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_mem Cell = createCell(&R, 41);
  cl_int *Value =
      clEnqueueMapBuffer(R.Queue, Cell, CL_TRUE, ACCESS, 0, sizeof(cl_int), 0, NULL, NULL, &Status);
  MUST(Status);
  EXPECT(*Value, 41);

  // STRICT: storing
  // STRICT-NOT: survived
  puts("storing");
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-map-access-mode]
  *Value = 42;
  puts("survived");
  MUST(clEnqueueUnmapMemObject(R.Queue, Cell, Value, 0, NULL, NULL));
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
