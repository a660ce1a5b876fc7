// RUN: %expect invalid-flags %s

#include "Inputs/common.h"

void *accumulatesFlags(cl_mem B, int Reads, int Writes) {
  cl_map_flags Flags = 0;
  if (Reads)
    Flags |= CL_MAP_READ;
  if (Writes)
    Flags |= CL_MAP_WRITE;
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, Flags, 0, Size, 0, NULL, NULL, NULL);
}
