// RUN: %expect stale-error-check %s
// 'Err == CL_SUCCESS' guards the next step of a chain, and is no test of the clFlush
// before it.

#include "Inputs/common.h"

extern int Host[Count];

void chainOfStatuses(cl_mem B) {
  cl_int Err = clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  if (Err == CL_SUCCESS)
    Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  if (Err == CL_SUCCESS)
    clFlush(Queue);
  if (Err == CL_SUCCESS)
    Err = clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  MUST(Err);
}
