// RUN: %expect uninitialized-handle %s
// What merely follows from a failure that the program ignores is not reported.

#include "Inputs/common.h"

void printsAndGoesOn(void) {
  cl_event E;
  if (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E) != CL_SUCCESS)
    puts("failed");
  clWaitForEvents(1, &E);
}
