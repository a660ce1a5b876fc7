// A double is passed for a kernel's float parameter, and the driver rejects its size.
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
  const char *Source = "kernel void scale(global int *V, float Factor) { *V *= Factor; }";
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
  cl_kernel Kernel = clCreateKernel(Program, "scale", &Status);
  MUST(Status);

  cl_mem Cell = createCell(&R, 21);
  MUST(clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Cell));
#ifdef FAULT
  const cl_double Factor = 2;
#else
  const cl_float Factor = 2;
#endif
  // CL_INVALID_ARG_SIZE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -51{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-kernel-signature]
  MUST(clSetKernelArg(Kernel, 1, sizeof(Factor), &Factor));
  const size_t One = 1;
  MUST(clEnqueueNDRangeKernel(R.Queue, Kernel, 1, NULL, &One, NULL, 0, NULL, NULL));
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseMemObject(Cell));
  MUST(clReleaseKernel(Kernel));
  MUST(clReleaseProgram(Program));
  closeRig(&R);
  return 0;
}
