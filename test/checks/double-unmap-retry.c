// RUN: %expect double-unmap %s

#include "Inputs/common.h"

void retries(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  if (clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL) != CL_SUCCESS)
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}
