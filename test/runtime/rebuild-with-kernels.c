// A program is built again with other options while its first kernel exists, and the build fails.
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
  const char *Source = "kernel void scale(global int *V) { *V *= FACTOR; }";
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, "-DFACTOR=2", NULL, NULL));
  cl_kernel Kernel = clCreateKernel(Program, "scale", &Status);
  MUST(Status);

#ifndef FAULT
  MUST(clReleaseKernel(Kernel));
#endif
  // CL_INVALID_OPERATION
  // ERROR: .c:[[@LINE+2]]: OpenCL error -59{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-rebuild-with-kernels]
  MUST(clBuildProgram(Program, 1, &R.Device, "-DFACTOR=3", NULL, NULL));
#ifdef FAULT
  MUST(clReleaseKernel(Kernel));
#endif

  MUST(clReleaseProgram(Program));
  closeRig(&R);
  return 0;
}
