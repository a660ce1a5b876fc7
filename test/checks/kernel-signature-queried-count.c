// The call is guarded by CL_KERNEL_NUM_ARGS.
// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

void optionalArgumentByQuery(cl_mem M, int N) {
  cl_kernel K = kernelOf("kernel void k(global int *A) {}");
  cl_uint Number;
  clGetKernelInfo(K, CL_KERNEL_NUM_ARGS, sizeof(Number), &Number, NULL);
  SET(K, 0, M);
  if (Number > 1)
    SET(K, 1, N);
}
