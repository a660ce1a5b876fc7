// RUN: %expect host-ptr-lifetime %s

#include "Inputs/common.h"

// The sub-buffer keeps its released parent, and the storage, in use.
void subBufferOutlives(int *Out) {
  int *Data = calloc(1, Size);
  cl_buffer_region All = {0, Size};
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  cl_mem Part = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &All, NULL);
  clReleaseMemObject(B);
  free(Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of 'Data' ends while{{.*}}[opencl-host-ptr-lifetime]
  clEnqueueReadBuffer(Queue, Part, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}
