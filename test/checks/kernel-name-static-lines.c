// A static array of lines that nothing assigns is the source, without a second 'const' too.
// RUN: %expect kernel-name %s
#include "Inputs/kernels.h"
static const char *Lines[] = {"kernel void\n", "split(long n)\n", "{}\n"};
void f(void) {
  cl_program P = clCreateProgramWithSource(Context, 3, Lines, 0, 0);
  clBuildProgram(P, 0, 0, 0, 0, 0);
  clCreateKernel(P, "absent", 0);
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel
}
