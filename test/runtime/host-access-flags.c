// A buffer that only the kernel is to write is created with HOST_WRITE_ONLY, which restricts the
// host instead. The driver refuses to read it back.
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
  cl_int Value = 41;
#ifdef FAULT
  const cl_mem_flags Flags = CL_MEM_HOST_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
#else
  const cl_mem_flags Flags = CL_MEM_HOST_READ_ONLY | CL_MEM_COPY_HOST_PTR;
#endif
  cl_mem Cell = clCreateBuffer(R.Context, Flags, sizeof(Value), &Value, &Status);
  MUST(Status);
  increment(&R, Cell, 1);

  cl_int Result;
  // CL_INVALID_OPERATION
  // ERROR: .c:[[@LINE+2]]: OpenCL error -59{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-host-access-flags]
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(Result), &Result, 0, NULL, NULL));
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
