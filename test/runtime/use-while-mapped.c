// A kernel runs on a buffer that is still mapped for writing. On PoCL both sides share the memory;
// under the layer the kernel misses the host's value, and the unmap overwrites the kernel's.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: %plain %t.faulty
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_mem Cell = createCell(&R, 0);
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Cell));
  cl_int *Value = clEnqueueMapBuffer(R.Queue, Cell, CL_TRUE, CL_MAP_WRITE, 0, sizeof(cl_int), 0,
                                     NULL, NULL, &Status);
  MUST(Status);
  *Value = 41;
  const size_t One = 1;
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-use-while-mapped]
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, NULL));
  MUST(clEnqueueUnmapMemObject(R.Queue, Cell, Value, 0, NULL, NULL));
#else
  MUST(clEnqueueUnmapMemObject(R.Queue, Cell, Value, 0, NULL, NULL));
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, NULL));
#endif
  // STRICT: .c:[[@LINE+1]]: got 41 instead of 42
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
