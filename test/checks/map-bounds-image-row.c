// RUN: %expect map-bounds %s

#include "Inputs/common.h"

static int *mapRows(size_t W, size_t Rows, size_t *Pitch) {
  cl_mem I = clCreateImage2D(Context, CL_MEM_READ_WRITE, &Format, W, 8, 0, NULL, NULL);
  size_t R[3] = {W, Rows, 1};
  return clEnqueueMapImage(Queue, I, CL_TRUE, CL_MAP_WRITE, Origin, R, Pitch, NULL,
                           0, NULL, NULL, NULL);
}

// Faults.

void pastTheRow(void) {
  size_t Pitch;
  int *P = mapRows(8, 1, &Pitch);
  P[8] = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written outside the 32 bytes that were mapped{{.*}}[opencl-map-bounds]
}

void oneTooMany(size_t W) {
  size_t Pitch;
  int *P = mapRows(W, 1, &Pitch);
  for (size_t X = 0; X <= W; ++X)
    P[X] = 0;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the last iteration takes 'P' outside the bytes that were mapped{{.*}}[opencl-map-bounds]
}

// Legal look-alikes.

void wholeRow(size_t W) {
  size_t Pitch;
  int *P = mapRows(W, 1, &Pitch);
  for (size_t X = 0; X < W; ++X)
    P[X] = 0;
  memset(P, 0, W * sizeof *P);
}

void severalRows(void) {
  size_t Pitch;
  int *P = mapRows(8, 2, &Pitch);
  P[Pitch / sizeof *P + 7] = 0;
}

void unknownFormat(cl_mem I) {
  size_t R[3] = {8, 1, 1}, Pitch;
  int *P = clEnqueueMapImage(Queue, I, CL_TRUE, CL_MAP_WRITE, Origin, R, &Pitch, NULL,
                             0, NULL, NULL, NULL);
  P[31] = 0;
}
