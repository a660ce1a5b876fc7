// RUN: %expect map-access-mode %s
// RUN: not cl-lint --checks=-*,opencl-map-access-mode %s -- | FileCheck %s --check-prefix=FIX

#include "Inputs/common.h"

// Faults.

void storesThroughReadMap(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  // FIX: note: fix: replace 'CL_MAP_READ' with 'CL_MAP_READ | CL_MAP_WRITE'
  P[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written while it is mapped only for
  // reading{{.*}}[opencl-map-access-mode]
}

int readsDiscarded(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, P, Size, 0, NULL, NULL);
  // FIX: note: fix: replace 'CL_MAP_WRITE_INVALIDATE_REGION' with 'CL_MAP_WRITE'
  return P[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read, but its map
  // discarded{{.*}}[opencl-map-access-mode]
}

// Legal look-alikes.

int readsOwnStore(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, P, Size, 0, NULL, NULL);
  P[0] = 1;
  return P[0];
}

void mapsAgainToWrite(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  ++P[0];
}

void fineGrain(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  P[0] = 1;
}
