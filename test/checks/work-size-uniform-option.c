// RUN: %expect work-size %s
// -cl-uniform-work-group-size requires even groups under any -cl-std.

#include "Inputs/common.h"

extern const char *Source;

static cl_kernel build(const char *Options) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, Options, NULL, NULL);
  return clCreateKernel(P, "k", NULL);
}

void uniformByOption(void) {
  size_t All = 100, Group = 16;
  clEnqueueNDRangeKernel(Queue, build("-cl-std=CL2.0 -cl-uniform-work-group-size"), 1, NULL, &All,
                         &Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}}[opencl-work-size]
}
