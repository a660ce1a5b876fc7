// RUN: %expect use-after-unmap %s

#include "Inputs/common.h"

struct Pair {
  int A, B;
};

struct Pair copiesStruct(cl_mem B) {
  struct Pair *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return *P;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}
