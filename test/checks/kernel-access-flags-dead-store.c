// With these build options the store is never reached.
// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

void constantSwitch(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelWith("-DMODE=0", "kernel void k(global int *V) {"
                                       "  switch (MODE) { case 0: break; case 1: *V = 1; } }");
  SET(K, 0, M);
}

void constantReturn(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K =
      kernelWith("-DSAVE=0", "kernel void k(global int *V) { if (!SAVE) return; *V = 1; }");
  SET(K, 0, M);
}

void constantLoop(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelWith("-DEXTRA=0", "kernel void k(global int *V) {"
                                        "  for (int I = 0; I < EXTRA; ++I) V[I] = 1; }");
  SET(K, 0, M);
}

void constantSecondOperand(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelWith("-DDEBUG=0", "kernel void k(global int *V) {"
                                        "  if (get_global_id(0) == 0 && DEBUG) *V = 1; }");
  SET(K, 0, M);
}
