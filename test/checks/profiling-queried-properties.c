// RUN: %expect profiling %s

#include "Inputs/common.h"

cl_ulong Time;

static cl_command_queue timedQueue(void) {
  return clCreateCommandQueue(Context, Device, CL_QUEUE_PROFILING_ENABLE, NULL);
}

// The query of CL_QUEUE_PROPERTIES rules the call out.
void asksTheQueue(void) {
  cl_command_queue Q = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue_properties Has;
  cl_event E;
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clFinish(Q);
  clGetCommandQueueInfo(Q, CL_QUEUE_PROPERTIES, sizeof(Has), &Has, NULL);
  if (Has & CL_QUEUE_PROFILING_ENABLE)
    clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
}
