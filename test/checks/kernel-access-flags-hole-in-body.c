// An unknown piece inside the kernel's body may guard the store.
// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

void bodyWithUnknownPart(const char *Guard) {
  char Source[256];
  sprintf(Source, "kernel void k(global int *V) { %s *V = 1; }", Guard);
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  SET(kernelOf(Source), 0, M);
}
