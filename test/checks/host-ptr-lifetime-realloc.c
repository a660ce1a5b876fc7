// RUN: %expect host-ptr-lifetime %s

#include "Inputs/common.h"

// realloc ends the old block.
void reallocates(int *Out) {
  int *Data = calloc(1, Size);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  Data = realloc(Data, 2 * Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of 'Data' ends while{{.*}}[opencl-host-ptr-lifetime]
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}
