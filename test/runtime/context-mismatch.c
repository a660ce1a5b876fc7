// A buffer of one context is read through a queue of another. Both are on the same device, and the
// driver still rejects the read.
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
  cl_context Other = clCreateContext(NULL, 1, &R.Device, NULL, NULL, &Status);
  MUST(Status);
  cl_int Value = 42;
#ifdef FAULT
  cl_mem Cell = clCreateBuffer(Other, CL_MEM_COPY_HOST_PTR, sizeof(Value), &Value, &Status);
#else
  cl_mem Cell = clCreateBuffer(R.Context, CL_MEM_COPY_HOST_PTR, sizeof(Value), &Value, &Status);
#endif
  MUST(Status);

  cl_int Result;
  // CL_INVALID_CONTEXT
  // ERROR: .c:[[@LINE+2]]: OpenCL error -34{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-context-mismatch]
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(Result), &Result, 0, NULL, NULL));
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Cell));
  MUST(clReleaseContext(Other));
  closeRig(&R);
  return 0;
}
