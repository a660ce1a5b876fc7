// '#ifndef TILE_H / #define TILE_H 8' is a default that unknown options may override, and no include guard.
// RUN: %expect work-size %s

#include "Inputs/kernels.h"

void defaultWithGuardLikeName(void) {
  cl_kernel K = kernelWith(AnyOptions, "#ifndef TILE_H\n#define TILE_H 8\n#endif\n"
                                       "__attribute__((reqd_work_group_size(TILE_H, 1, 1)))"
                                       "kernel void k() {}");
  size_t All[] = {64}, Group[] = {32};
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, All, Group, 0, NULL, NULL);
}
