// '-Dfloat=' with an unknown value makes that word loose.
// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

void keywordRedefinedByUnknownValue(const char *Type, double D) {
  char Options[64];
  sprintf(Options, "-Dfloat=%s", Type);
  SET(kernelWith(Options, "kernel void k(float X) {}"), 0, D);
}
