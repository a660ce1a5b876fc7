// The host array is passed where its buffer belongs. PoCL takes the array's bytes for a memory
// object, finds no context of its own there, and fails the write with a misleading code.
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
  cl_int Data[1024] = {42};
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE, sizeof(Data), NULL, &Status);
  MUST(Status);
#ifdef FAULT
  // CL_INVALID_CONTEXT
  // ERROR: .c:[[@LINE+2]]: OpenCL error -34{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-handle-type]
  MUST(clEnqueueWriteBuffer(R.Queue, (cl_mem)Data, CL_TRUE, 0, sizeof(Data), Data, 0, NULL, NULL));
#else
  MUST(clEnqueueWriteBuffer(R.Queue, Buffer, CL_TRUE, 0, sizeof(Data), Data, 0, NULL, NULL));
#endif
  EXPECT(readInt(&R, Buffer, 0), 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
