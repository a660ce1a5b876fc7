// A COPY_HOST_PTR buffer is written at once with the data that it already holds. The result is
// right; the data crosses to the device twice.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: %plain %t.faulty
// RUN: %strict %t.faulty 2>&1 | FileCheck %s --match-full-lines --check-prefix=FAULTY
// RUN: %strict %t.fixed 2>&1 | FileCheck %s --match-full-lines --check-prefix=FIXED
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left
//
// FAULTY: strict: bytes to device: 8192
// FIXED: strict: bytes to device: 4096

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_int Data[1024] = {41};
  cl_mem Input = clCreateBuffer(R.Context, CL_MEM_COPY_HOST_PTR, sizeof(Data), Data, &Status);
  MUST(Status);
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-redundant-transfer]
  MUST(clEnqueueWriteBuffer(R.Queue, Input, CL_TRUE, 0, sizeof(Data), Data, 0, NULL, NULL));
#endif
  increment(&R, Input, 1024);
  EXPECT(readInt(&R, Input, 0), 42);

  MUST(clReleaseMemObject(Input));
  closeRig(&R);
  return 0;
}
