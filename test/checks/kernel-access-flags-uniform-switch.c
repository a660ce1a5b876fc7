// An argument switches the access off for all work-items, through an assignment, a pure helper or a built-in.
// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

void switchedByAssignedFlag(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) {"
                         "  int Save; Save = N & 1; if (Save) *V = 1; }");
  SET(K, 0, M);
}

void switchedByPredicate(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("bool saves(int Mode) { return Mode & 1; }"
                         "kernel void k(global int *V, int N) {"
                         "  if (saves(N)) *V = 1; }");
  SET(K, 0, M);
}

void switchedByBuiltIn(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("kernel void k(global float *V, float Beta) {"
                         "  *V = fabs(Beta) > 0 ? Beta * *V : 0; }");
  SET(K, 0, M);
}
