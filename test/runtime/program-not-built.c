// A kernel is asked of a program that was never built, and none is created.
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
  const char *Source = "kernel void twice(global int *V) { *V *= 2; }";
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
#ifndef FAULT
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
#endif
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-program-not-built]
  cl_kernel Kernel = clCreateKernel(Program, "twice", &Status);
  // CL_INVALID_PROGRAM_EXECUTABLE
  // ERROR: .c:[[@LINE+1]]: OpenCL error -45{{$}}
  MUST(Status);

  MUST(clReleaseKernel(Kernel));
  MUST(clReleaseProgram(Program));
  closeRig(&R);
  return 0;
}
