// READ_ONLY and WRITE_ONLY are combined to mean READ_WRITE, and no buffer is created.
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
  cl_int Value = 42;
#ifdef FAULT
  const cl_mem_flags Flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
#else
  const cl_mem_flags Flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
#endif
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-invalid-flags]
  cl_mem Cell = clCreateBuffer(R.Context, Flags, sizeof(Value), &Value, &Status);
  // CL_INVALID_VALUE
  // ERROR: .c:[[@LINE+1]]: OpenCL error -30{{$}}
  MUST(Status);
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
