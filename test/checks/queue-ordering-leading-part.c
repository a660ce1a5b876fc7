// RUN: %expect queue-ordering %s

#include "Inputs/common.h"

static cl_command_queue outOfOrder(void) {
  return clCreateCommandQueue(Context, Device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
}

static cl_command_queue inOrder(void) { return clCreateCommandQueue(Context, Device, 0, NULL); }

// A few bytes at the start of a buffer of unknown size are not all of it.
void haloExchange(cl_mem B, int *Halo) {
  cl_command_queue Compute = inOrder(), Copy = inOrder();
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Compute, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(Copy, B, CL_TRUE, 0, 16, Halo, 0, NULL, NULL);
}
