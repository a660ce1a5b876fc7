// A program is made from three strings of an array of two. The driver takes what follows for more
// source, and the build fails. The array is in a structure so that what follows is known.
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
  struct {
    const char *Lines[2];
    const char *Title;
  } Source = {{"kernel void answer(global int *V)", "{ *V = 42; }"}, "The answer"};
  cl_int Status;
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-list-length]
  cl_program Program = clCreateProgramWithSource(R.Context, 3, Source.Lines, NULL, &Status);
#else
  cl_program Program = clCreateProgramWithSource(R.Context, 2, Source.Lines, NULL, &Status);
#endif
  MUST(Status);
  // CL_BUILD_PROGRAM_FAILURE
  // ERROR: .c:[[@LINE+1]]: OpenCL error -11{{$}}
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));

  MUST(clReleaseProgram(Program));
  closeRig(&R);
  return 0;
}
