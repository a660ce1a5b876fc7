// A store through the result of strchr (or strstr) changes the source.
// RUN: %expect kernel-name %s

#include "Inputs/kernels.h"

void patchedInPlace(void) {
  char Source[] = "kernel void stepX() {}";
  *strchr(Source, 'X') = '1';
  clCreateKernel(programOf(Source, NULL), "step1", NULL);
}
