// A branch that depends on the device holds a macro call, which may define a kernel.
// RUN: %expect kernel-name %s

#include "Inputs/kernels.h"

void madeByMacroOnSomeDevices(void) {
  const char *Source = "#define MAKE(T) kernel void sum_##T(global T *V) {}\n"
                       "kernel void a() {}\n#ifdef cl_amd_fp64\nMAKE(double)\n#endif\n";
  clCreateKernel(programOf(Source, NULL), "sum_double", NULL);
}
