// A second kernel gets its argument, but the first is launched again in its place.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  const char *Source = "kernel void addOne(global int *V) { *V += 1; }\n"
                       "kernel void twice(global int *V) { *V *= 2; }\n";
  cl_int Status;
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
  cl_kernel AddOne = clCreateKernel(Program, "addOne", &Status);
  MUST(Status);
  cl_kernel Twice = clCreateKernel(Program, "twice", &Status);
  MUST(Status);
  cl_mem Cell = createCell(&R, 20);

  const size_t One = 1;
  MUST(clSetKernelArg(AddOne, 0, sizeof(cl_mem), &Cell));
  MUST(clEnqueueNDRangeKernel(R.Queue, AddOne, 1, NULL, &One, NULL, 0, NULL, NULL));
  MUST(clSetKernelArg(Twice, 0, sizeof(cl_mem), &Cell));
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-kernel-never-launched]
  MUST(clEnqueueNDRangeKernel(R.Queue, AddOne, 1, NULL, &One, NULL, 0, NULL, NULL));
#else
  MUST(clEnqueueNDRangeKernel(R.Queue, Twice, 1, NULL, &One, NULL, 0, NULL, NULL));
#endif
  // WRONG: .c:[[@LINE+1]]: got 22 instead of 42
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseMemObject(Cell));
  MUST(clReleaseKernel(Twice));
  MUST(clReleaseKernel(AddOne));
  MUST(clReleaseProgram(Program));
  closeRig(&R);
  return 0;
}
