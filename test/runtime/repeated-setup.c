// Each round builds the same source again. The results are right; the cost is a build for every
// round. Both counts include the build in openRig.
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
// FAULTY: strict: programs built: 6
// FIXED: strict: programs built: 2

#include "Inputs/rig.h"

enum { Rounds = 5 };

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  const char *Source = "kernel void twice(global int *V) { *V *= 2; }";
  cl_mem Cell = createCell(&R, 1);
  const size_t One = 1;
#ifndef FAULT
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
  cl_kernel Twice = clCreateKernel(Program, "twice", &Status);
  MUST(Status);
#endif
  for (int Round = 0; Round < Rounds; ++Round) {
#ifdef FAULT
    cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
    MUST(Status);
    // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-repeated-setup]
    MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
    cl_kernel Twice = clCreateKernel(Program, "twice", &Status);
    MUST(Status);
#endif
    MUST(clSetKernelArg(Twice, 0, sizeof(cl_mem), &Cell));
    MUST(clEnqueueNDRangeKernel(R.Queue, Twice, 1, NULL, &One, NULL, 0, NULL, NULL));
#ifdef FAULT
    MUST(clReleaseKernel(Twice));
    MUST(clReleaseProgram(Program));
#endif
  }
  EXPECT(readInt(&R, Cell, 0), 1 << Rounds);
#ifndef FAULT
  MUST(clReleaseKernel(Twice));
  MUST(clReleaseProgram(Program));
#endif
  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
