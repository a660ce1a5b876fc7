// An SVM block is freed while commands on it are queued. On PoCL they race with the free; under the
// layer they run after it, when the block's pages are gone.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not --crash %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int *Block = clSVMAlloc(R.Context, CL_MEM_READ_WRITE, sizeof(cl_int), 0);
  EXPECT(Block != NULL, 1);
  const cl_int Initial = 41;
  MUST(clEnqueueSVMMemFill(R.Queue, Block, &Initial, sizeof(Initial), sizeof(Initial), 0, NULL,
                           NULL));
  MUST(clSetKernelArgSVMPointer(R.Increment, 0, Block));
  const size_t One = 1;
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, NULL));
#ifndef FAULT
  MUST(clFinish(R.Queue));
#endif
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-svm-free-in-use]
  clSVMFree(R.Context, Block);

  // STRICT: finishing
  // STRICT-NOT: survived
  puts("finishing");
  MUST(clFinish(R.Queue));
  puts("survived");

  closeRig(&R);
  return 0;
}
