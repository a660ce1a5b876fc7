// RUN: %expect queue-ordering %s

#include "Inputs/common.h"

static cl_command_queue outOfOrder(void) {
  return clCreateCommandQueue(Context, Device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
}

static cl_command_queue inOrder(void) { return clCreateCommandQueue(Context, Device, 0, NULL); }

// Two queue parameters may be one in-order queue.
void perhapsOneQueue(cl_command_queue First, cl_command_queue Second, cl_mem B, int *Data) {
  clEnqueueWriteBuffer(First, B, CL_FALSE, 0, Size, Data, 0, NULL, NULL);
  clEnqueueReadBuffer(Second, B, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}
