// RUN: %expect map-bounds %s

#include "Inputs/common.h"

void runsOnePast(size_t N) {
  int *Shared = clSVMAlloc(Context, CL_MEM_READ_WRITE, 2 * N * sizeof(int), 0), *Half = Shared + N;
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Half, N * sizeof(int), 0, NULL, NULL);
  for (size_t I = 0; I <= N; ++I)
    Half[I] = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the last iteration takes 'Half' outside{{.*}}[opencl-map-bounds]
}

// Legal look-alikes.

void staysInside(size_t N) {
  int *Shared = clSVMAlloc(Context, CL_MEM_READ_WRITE, 2 * N * sizeof(int), 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Shared + N, N * sizeof(int), 0, NULL, NULL);
  for (size_t I = 0; I < N; ++I)
    Shared[N + I] = 0;
}

void spansTwoMappings(size_t N) {
  int *Shared = clSVMAlloc(Context, CL_MEM_READ_WRITE, 2 * N * sizeof(int), 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Shared, N * sizeof(int), 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Shared + N, N * sizeof(int), 0, NULL, NULL);
  for (size_t I = 0; I < 2 * N; ++I)
    Shared[I] = 0;
}
