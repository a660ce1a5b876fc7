// A kernel stores to a READ_ONLY buffer. On PoCL the store reaches the buffer; under the layer the
// kernel works on a copy that is thrown away.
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

#ifdef FAULT
#define ACCESS CL_MEM_READ_ONLY
#else
#define ACCESS CL_MEM_READ_WRITE
#endif

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_int Initial = 41;
  cl_mem Cell =
      clCreateBuffer(R.Context, ACCESS | CL_MEM_COPY_HOST_PTR, sizeof(Initial), &Initial, &Status);
  MUST(Status);
  const size_t One = 1;
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-kernel-access-flags]
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Cell));
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, NULL));
  const cl_int Result = readInt(&R, Cell, 0);
  // STRICT: .c:[[@LINE+1]]: got 41 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
