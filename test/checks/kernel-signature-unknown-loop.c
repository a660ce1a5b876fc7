// The loop's length is not known, and is 1 in a right program.
// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

void loopOfUnknownLength(cl_mem *All, int Number) {
  cl_kernel K = kernelOf("kernel void k(global int *A, int N) {}");
  for (int I = 0; I < Number; ++I)
    SET(K, I, All[I]);
  SET(K, Number, Number);
}
