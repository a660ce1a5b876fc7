// RUN: %expect map-bounds %s

#include "Inputs/common.h"

void oneTooFar(cl_mem A, cl_mem B, int First) {
  int *P = clEnqueueMapBuffer(Queue, First ? A : B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, 0, 0, 0);
  for (int I = 0; I <= Count; ++I)
    P[I] = I;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the last iteration takes 'P'
  // outside{{.*}}[opencl-map-bounds]
}

void eachHalfHasItsMapping(cl_mem A, cl_mem B) {
  int *Short = clEnqueueMapBuffer(Queue, A, CL_TRUE, CL_MAP_WRITE, 0, Size / 2, 0, 0, 0, 0);
  int *Long = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, 0, 0, 0);
  for (int I = 0; I < Count; ++I)
    (I < Count / 2 ? Short : Long)[I] = I;
}
