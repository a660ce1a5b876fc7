// A default with a value is no include guard just because its name contains _H (BLOCK_HEIGHT, USE_HALF, N_CLUSTERS).
// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

void defaultWithGuardLikeName(double D) {
  const char *Source =
      "#ifndef T_HEIGHT\n#define T_HEIGHT float\n#endif\nkernel void k(T_HEIGHT X) {}";
  SET(kernelWith(AnyOptions, Source), 0, D);
}
