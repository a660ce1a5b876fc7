// RUN: %expect wrong-deallocator %s
// The buffer's flags are unknown. If it is USE_HOST_PTR, the map gives the program's
// own pointer back, and freeing it after the last release is right.

#include "Inputs/common.h"

void bufferOfUnknownKind(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clFinish(Queue);
  clReleaseMemObject(B);
  free(P);
}
