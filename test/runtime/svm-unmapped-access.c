// A kernel's result is read from coarse-grain SVM without a map. PoCL shares the memory, so the
// read works; under the layer the block is closed to the host.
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
  cl_int *Block = clSVMAlloc(R.Context, CL_MEM_READ_WRITE, sizeof(cl_int), 0);
  EXPECT(Block != NULL, 1);
  const cl_int Initial = 41;
  MUST(clEnqueueSVMMemFill(R.Queue, Block, &Initial, sizeof(Initial), sizeof(Initial), 0, NULL,
                           NULL));
  MUST(clSetKernelArgSVMPointer(R.Increment, 0, Block));
  const size_t One = 1;
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, NULL));
  MUST(clFinish(R.Queue));

  // STRICT: reading the result
  // STRICT-NOT: survived
  puts("reading the result");
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-svm-unmapped-access]
  const cl_int Result = *Block;
#else
  MUST(clEnqueueSVMMap(R.Queue, CL_TRUE, CL_MAP_READ, Block, sizeof(cl_int), 0, NULL, NULL));
  const cl_int Result = *Block;
  MUST(clEnqueueSVMUnmap(R.Queue, Block, 0, NULL, NULL));
  MUST(clFinish(R.Queue));
#endif
  puts("survived");
  EXPECT(Result, 42);

  clSVMFree(R.Context, Block);
  closeRig(&R);
  return 0;
}
