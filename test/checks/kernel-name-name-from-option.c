// An option that is not known may rename the kernel; in the second case '-Dentry=' is even seen.
// RUN: %expect kernel-name %s

#include "Inputs/kernels.h"

void namedByOptionInMixedCase(void) {
  clCreateKernel(programOf("kernel void KernelName() {}", AnyOptions), "gemm", NULL);
}

void optionWithUnknownValue(const char *Name) {
  char Options[64];
  snprintf(Options, sizeof(Options), "-Dentry=%s", Name);
  clCreateKernel(programOf("kernel void entry() {}", Options), "entry_f32", NULL);
}
