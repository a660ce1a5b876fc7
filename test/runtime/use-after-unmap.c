// A kernel's result is read through a pointer that was unmapped before the launch. PoCL maps the
// buffer's own memory, so the read works; under the layer its pages are gone.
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

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_mem Cell = createCell(&R, 0);
  cl_int *Value = clEnqueueMapBuffer(R.Queue, Cell, CL_TRUE, CL_MAP_WRITE, 0, sizeof(cl_int), 0,
                                     NULL, NULL, &Status);
  MUST(Status);
  *Value = 41;
  MUST(clEnqueueUnmapMemObject(R.Queue, Cell, Value, 0, NULL, NULL));
  increment(&R, Cell, 1);
  MUST(clFinish(R.Queue));

  // STRICT: reading the result
  // STRICT-NOT: survived
  puts("reading the result");
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-use-after-unmap]
  const cl_int Result = *Value;
#else
  Value = clEnqueueMapBuffer(R.Queue, Cell, CL_TRUE, CL_MAP_READ, 0, sizeof(cl_int), 0, NULL, NULL,
                             &Status);
  MUST(Status);
  const cl_int Result = *Value;
  MUST(clEnqueueUnmapMemObject(R.Queue, Cell, Value, 0, NULL, NULL));
#endif
  puts("survived");
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
