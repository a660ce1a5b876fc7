// RUN: %expect double-release,use-after-release,command-buffer,interop-acquire,unfinished-transfer,leak %s

// An extension function that is called through a pointer gets the checks of a direct call.
#include "../checks/Inputs/common.h"
#include <CL/cl_ext.h>

#define LOAD(Name) ((Name##_fn)clGetExtensionFunctionAddressForPlatform(Platform, #Name))

extern const cl_platform_id Platform;

struct Table {
  clCreateCommandBufferKHR_fn Create;
  clFinalizeCommandBufferKHR_fn Seal;
  clEnqueueCommandBufferKHR_fn Run;
  clReleaseCommandBufferKHR_fn Drop;
  clEnqueueMemcpyINTEL_fn clEnqueueMemcpyINTEL;
};

// Faults.

void namedAsTheFunction(cl_semaphore_khr Ready) {
  cl_int (*clReleaseSemaphoreKHR)(cl_semaphore_khr) = LOAD(clReleaseSemaphoreKHR);
  clReleaseSemaphoreKHR(Ready);
  clReleaseSemaphoreKHR(Ready);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Ready' is released a second time{{.*}}[opencl-double-release]
}

void typedMembers(const struct Table *Api) {
  cl_command_buffer_khr Batch = Api->Create(1, &Queue, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: command buffer 'Batch' is not released{{.*}}[opencl-leak]
  Api->Run(0, NULL, Batch, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Batch' is enqueued before it is finalized{{.*}}[opencl-command-buffer]
}

int namedMember(const struct Table *Api, const int *From, int *To) {
  Api->clEnqueueMemcpyINTEL(Queue, CL_FALSE, To, From, Size, 0, NULL, NULL);
  return To[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'To' is read while the non-blocking clEnqueueMemcpyINTEL may still be filling it{{.*}}[opencl-unfinished-transfer]
}

void typedLocals(int *Out) {
  clDeviceMemAllocINTEL_fn Allocate = LOAD(clDeviceMemAllocINTEL);
  clEnqueueMemcpyINTEL_fn Copy = LOAD(clEnqueueMemcpyINTEL);
  clMemFreeINTEL_fn Free = LOAD(clMemFreeINTEL);
  int *P = Allocate(Context, Device, NULL, Size, 0, NULL);
  Free(Context, P);
  Copy(Queue, CL_TRUE, Out, P, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is used after it was freed{{.*}}[opencl-use-after-release]
}

// Legal look-alikes.

void inOrder(const struct Table *Api) {
  cl_command_buffer_khr Batch = Api->Create(1, &Queue, NULL, NULL);
  Api->Seal(Batch);
  (*Api->Run)(0, NULL, Batch, 0, NULL, NULL);
  Api->Drop(Batch);
}

void plainPointer(cl_int (*Visit)(cl_semaphore_khr), cl_semaphore_khr Ready) {
  Visit(Ready);
  Visit(Ready);
}
