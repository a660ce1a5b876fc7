// RUN: %expect host-access-flags %s

#include "Inputs/common.h"

// The query of CL_MEM_FLAGS rules the read out.
void asksTheBuffer(int *Out) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_HOST_NO_ACCESS, Size, NULL, NULL);
  cl_mem_flags Flags;
  clGetMemObjectInfo(B, CL_MEM_FLAGS, sizeof(Flags), &Flags, NULL);
  if (!(Flags & CL_MEM_HOST_NO_ACCESS))
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}
