// RUN: %expect redundant-transfer %s

#include "Inputs/common.h"

void writesImageAfterCopy(int *Host) {
  cl_mem Image = clCreateImage(Context, CL_MEM_COPY_HOST_PTR, &Format, &Shape, Host, NULL);
  clEnqueueWriteImage(Queue, Image, CL_TRUE, Origin, Region, 0, 0, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Image' already holds{{.*}}[opencl-redundant-transfer]
}
