// RUN: %expect profiling %s

#include "Inputs/common.h"

cl_ulong Time;

static cl_command_queue timedQueue(void) {
  return clCreateCommandQueue(Context, Device, CL_QUEUE_PROFILING_ENABLE, NULL);
}

// The program polls until the timestamp is available.
void retriesUntilAvailable(void) {
  cl_command_queue Q = timedQueue();
  cl_event E;
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clFlush(Q);
  while (clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL) ==
         CL_PROFILING_INFO_NOT_AVAILABLE)
    continue;
}
