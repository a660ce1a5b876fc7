// A pointer that is cleared before its unmap gives one finding, at the map.
// RUN: %expect missing-unmap,unmap-pointer-mismatch,use-while-mapped %s

#include "Inputs/kernels.h"

void clearsTooEarly(void) {
  cl_mem B = bufferOf(0);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is cleared before its unmap{{.*}}[opencl-missing-unmap]
  P[0] = 1;
  P = NULL;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: note: this unmap is given null
  SET(Kernel, 0, B);
  LAUNCH(Kernel);
  clReleaseMemObject(B);
}

void clearsAfterwards(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  P = NULL;
}
