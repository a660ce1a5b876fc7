// RUN: %expect svm-free-in-use %s

#include "Inputs/kernels.h"
#include <CL/cl_ext.h>

// Faults.

void kernelPending(void) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  clSetKernelArgMemPointerINTEL(Kernel, 0, P);
  LAUNCH(Kernel);
  clMemFreeINTEL(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is freed while a kernel may still be using it; finish the queue first, or use clMemBlockingFreeINTEL{{.*}}[opencl-svm-free-in-use]
}

void copyPending(int *Out) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  clEnqueueMemcpyINTEL(Queue, CL_FALSE, Out, P, Size, 0, NULL, NULL);
  clMemFreeINTEL(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is freed while clEnqueueMemcpyINTEL may still be using it{{.*}}[opencl-svm-free-in-use]
}

// Legal look-alikes.

void blockingFree(void) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  clSetKernelArgMemPointerINTEL(Kernel, 0, P);
  LAUNCH(Kernel);
  clMemBlockingFreeINTEL(Context, P);
}

void blockingCopy(int *Out) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  clEnqueueMemsetINTEL(Queue, P, 0, Size, 0, NULL, NULL);
  clEnqueueMemcpyINTEL(Queue, CL_TRUE, Out, P, Size, 0, NULL, NULL);
  clMemFreeINTEL(Context, P);
}
