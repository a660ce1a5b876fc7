// RUN: %expect repeated-copy-host-ptr %s

#include "Inputs/common.h"

void imageEveryFrame(int *Host, int N) {
  while (N--) {
    cl_mem Frame = clCreateImage(Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &Format, &Shape,
                                 Host, NULL);
    // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: 'Frame' is created with{{.*}}[opencl-repeated-copy-host-ptr]
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Frame);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clFinish(Queue);
    clReleaseMemObject(Frame);
  }
}
