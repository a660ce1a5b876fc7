// A cache is read only where another buffer says it is filled.
// RUN: %expect uninitialized-buffer %s

#include "Inputs/kernels.h"

void readsOnlyWhatTheDataSaysIsFilled(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Seen) {"
                         "  int I = get_global_id(0); V[I] = Seen[I] ? V[I] + 1 : 0; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
}
