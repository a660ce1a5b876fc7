// The host spells a kernel's name differently from the source, and no kernel is created.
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
  const char *Source = "kernel void scale_row(global int *V) { *V *= 2; }";
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-kernel-name]
  cl_kernel Kernel = clCreateKernel(Program, "scale_rows", &Status);
#else
  cl_kernel Kernel = clCreateKernel(Program, "scale_row", &Status);
#endif
  // CL_INVALID_KERNEL_NAME
  // ERROR: .c:[[@LINE+1]]: OpenCL error -46{{$}}
  MUST(Status);

  MUST(clReleaseKernel(Kernel));
  MUST(clReleaseProgram(Program));
  closeRig(&R);
  return 0;
}
