// A helper that names no address space is read once a buffer turns out to reach it.
// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

#define HELPERS "void put(int *P) { *P = 1; } void relay(int *P) { put(P); }"

void getsTheBuffer(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelWith("-cl-std=CL2.0", HELPERS "kernel void k(global int *V) { relay(V); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes
  // it{{.*}}[opencl-kernel-access-flags]
}

void getsACopy(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelWith("-cl-std=CL2.0",
                           HELPERS "kernel void k(global int *V) { int X = *V; relay(&X); }");
  SET(K, 0, M);
}
