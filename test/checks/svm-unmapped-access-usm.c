// RUN: %expect svm-unmapped-access %s

#include "Inputs/kernels.h"
#include <CL/cl_ext.h>

// Faults.

void storesToDeviceMemory(void) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  P[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is the device's own memory, but is written by the host; use clEnqueueMemcpyINTEL, or a shared allocation{{.*}}[opencl-svm-unmapped-access]
}

void copiesFromDeviceMemory(int *Out) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  memcpy(Out, P, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is the device's own memory, but is read by the host{{.*}}[opencl-svm-unmapped-access]
}

// Legal look-alikes.

void needsNoMap(void) {
  int *Shared = clSharedMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  int *Host = clHostMemAllocINTEL(Context, NULL, Size, 0, NULL);
  Shared[0] = Host[0] = 1;
}

void copiesByCommand(int *Out) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  clSetKernelArgMemPointerINTEL(Kernel, 0, &P[8]);
  clEnqueueMemcpyINTEL(Queue, CL_TRUE, Out, P, Size, 0, NULL, NULL);
}

void eitherKind(int IsShared, int Value) {
  int *P = IsShared ? clSharedMemAllocINTEL(Context, Device, NULL, Size, 0, NULL)
                    : clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  if (IsShared)
    P[0] = Value;
  else
    clEnqueueMemcpyINTEL(Queue, CL_TRUE, P, &Value, sizeof(Value), 0, NULL, NULL);
}
