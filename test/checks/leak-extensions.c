// RUN: %expect leak %s

#include "Inputs/common.h"
#include <CL/cl_ext.h>

// Faults.

void unifiedMemory(int *Out) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: shared memory 'P' is not released; call clMemBlockingFreeINTEL{{.*}}[opencl-leak]
  clEnqueueMemcpyINTEL(Queue, CL_TRUE, Out, P, Size, 0, NULL, NULL);
}

void semaphore(const cl_semaphore_properties_khr *Kind) {
  cl_semaphore_khr Ready = clCreateSemaphoreWithPropertiesKHR(Context, Kind, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: semaphore 'Ready' is not released; call clReleaseSemaphoreKHR{{.*}}[opencl-leak]
  clEnqueueSignalSemaphoresKHR(Queue, 1, &Ready, NULL, 0, NULL, NULL);
}

void commandBuffer(void) {
  cl_command_buffer_khr Batch = clCreateCommandBufferKHR(1, &Queue, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: command buffer 'Batch' is not released; call clReleaseCommandBufferKHR{{.*}}[opencl-leak]
  clFinalizeCommandBufferKHR(Batch);
}

// Legal look-alikes.

void releasesAll(const cl_semaphore_properties_khr *Kind) {
  int *P = clDeviceMemAllocINTEL(Context, Device, NULL, Size, 0, NULL);
  int *Q = clHostMemAllocINTEL(Context, NULL, Size, 0, NULL);
  cl_semaphore_khr Ready = clCreateSemaphoreWithPropertiesKHR(Context, Kind, NULL);
  cl_command_buffer_khr Batch = clCreateCommandBufferKHR(1, &Queue, NULL, NULL);
  clReleaseCommandBufferKHR(Batch);
  clReleaseSemaphoreKHR(Ready);
  clMemFreeINTEL(Context, Q);
  clMemBlockingFreeINTEL(Context, P);
}

void handsOut(cl_command_buffer_khr *Out) { *Out = clCreateCommandBufferKHR(1, &Queue, NULL, NULL); }
