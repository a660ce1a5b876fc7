// RUN: %expect wrong-deallocator %s

#include "Inputs/kernels.h"
#include <CL/cl_ext.h>

// Faults.

void plainFree(void) {
  int *P = clHostMemAllocINTEL(Context, NULL, Size, 0, NULL);
  free(P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' came from clHostMemAllocINTEL; give it to clMemBlockingFreeINTEL{{.*}}[opencl-wrong-deallocator]
}

void hostMemory(void) {
  int *P = malloc(Size);
  clMemFreeINTEL(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' was not allocated by OpenCL, so OpenCL cannot free it; use the function that matches its allocation{{.*}}[opencl-wrong-deallocator]
}

void middle(void) {
  int *P = clSharedMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  clMemBlockingFreeINTEL(Context, P + 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' points into the middle of shared memory; pass what clSharedMemAllocINTEL returned{{.*}}[opencl-wrong-deallocator]
}

// Legal look-alikes.

void eitherKind(int IsPinned) {
  int *P = IsPinned ? clHostMemAllocINTEL(Context, NULL, Size, 0, NULL) : malloc(Size);
  if (IsPinned)
    clMemFreeINTEL(Context, P);
  else
    free(P);
}
