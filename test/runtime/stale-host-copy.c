// The source of a COPY_HOST_PTR buffer gets its data after the buffer was made. The copy was taken
// at creation, so the kernel never sees the data.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_int Input[32] = {0};
#ifndef FAULT
  Input[0] = 41;
#endif
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof(Input),
                                 Input, &Status);
  MUST(Status);
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-stale-host-copy]
  Input[0] = 41;
#endif
  increment(&R, Buffer, 32);
  const cl_int Result = readInt(&R, Buffer, 0);
  // WRONG: .c:[[@LINE+1]]: got 1 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
