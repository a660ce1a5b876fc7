// Each batch gets a new COPY_HOST_PTR buffer where one buffer and a write would do. The results are
// right; the cost is an allocation for every batch.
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
// FAULTY: strict: buffers created: 100
// FIXED: strict: buffers created: 1

#include "Inputs/rig.h"

enum { Rounds = 100, Length = 1024 };

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_int Batch[Length];
  const size_t Size = sizeof(Batch);
#ifndef FAULT
  cl_mem Input = clCreateBuffer(R.Context, CL_MEM_READ_WRITE, Size, NULL, &Status);
  MUST(Status);
#endif
  for (int Round = 0; Round < Rounds; ++Round) {
    for (int I = 0; I < Length; ++I)
      Batch[I] = Round + I;
#ifdef FAULT
    // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-repeated-copy-host-ptr]
    cl_mem Input = clCreateBuffer(R.Context, CL_MEM_COPY_HOST_PTR, Size, Batch, &Status);
    MUST(Status);
#else
    MUST(clEnqueueWriteBuffer(R.Queue, Input, CL_TRUE, 0, Size, Batch, 0, NULL, NULL));
#endif
    increment(&R, Input, Length);
    EXPECT(readInt(&R, Input, 0), Round + 1);
#ifdef FAULT
    MUST(clReleaseMemObject(Input));
#endif
  }
#ifndef FAULT
  MUST(clReleaseMemObject(Input));
#endif
  closeRig(&R);
  return 0;
}
