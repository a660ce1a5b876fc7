// After many calls of a built-in with one type, a call with another still finds its overload.
// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

#define FOUR(Text) Text Text Text Text
#define LOCAL_STORES "local int L[4]; " FOUR(FOUR("vstore2((int2)0, 0, L); atomic_inc(L); "))

void storesAtLast(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K =
      kernelWith("", "kernel void k(global float *V) { " LOCAL_STORES "vstore2((float2)0, 0, V); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes
}

void storesInTheNextKernel(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelWith("", "kernel void first(void) { " LOCAL_STORES "}"
                               "kernel void k(global int *V) { atomic_inc(V); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes
}

void onlyLoads(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelWith("", "kernel void k(global int *V) { " LOCAL_STORES
                               "vstore2(vload2(0, V), 0, L); }");
  SET(K, 0, M);
}
