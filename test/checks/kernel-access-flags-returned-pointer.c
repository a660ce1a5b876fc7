// A store through the pointer that a helper returns is a store to the buffer that it came from.
// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

void throughReturnedPointer(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("global int *row(global int *P, int Y) { return P + 8 * Y; }"
                         "kernel void k(global int *V) {"
                         "  *row(V, 2) = 0; }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
}
