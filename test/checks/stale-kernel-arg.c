// RUN: %expect stale-kernel-arg %s

#include "Inputs/common.h"

// Faults.

void releasesBeforeLaunch(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clReleaseMemObject(B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 0 of 'Kernel' is still the old 'B', which has been released{{.*}}[opencl-stale-kernel-arg]
}

void recreatesWithoutSetting(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clReleaseMemObject(B);
  B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 0 of 'Kernel' is still the old 'B', which has been released{{.*}}[opencl-stale-kernel-arg]
}

static cl_mem Salt;

static void regrow(void) {
  clReleaseMemObject(Salt);
  Salt = clCreateBuffer(Context, CL_MEM_READ_WRITE, 2 * Size, NULL, NULL);
  clSetKernelArg(Kernel, 1, sizeof(cl_mem), &Salt);
}

void setsWrongSlot(void) {
  Salt = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 3, sizeof(cl_mem), &Salt);
  regrow();
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 3 of 'Kernel' is still the old 'Salt', which has been released{{.*}}[opencl-stale-kernel-arg]
}

void setsOnlyOnce(int N) {
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
    if (I == 0)
      clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 0 of 'Kernel' is still the old 'B', which has been released{{.*}}[opencl-stale-kernel-arg]
    clReleaseMemObject(B);
  }
}

void releasedSampler(void) {
  cl_sampler S = clCreateSamplerWithProperties(Context, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof S, &S);
  clReleaseSampler(S);
  clEnqueueTask(Queue, Kernel, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 0 of 'Kernel' is still the old 'S', which has been released{{.*}}[opencl-stale-kernel-arg]
}

void freedSvm(void) {
  void *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clSVMFree(Context, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 0 of 'Kernel' is still the old 'P', which has been freed{{.*}}[opencl-stale-kernel-arg]
}

// Legal look-alikes.

void setsEachRound(int N) {
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clReleaseMemObject(B);
  }
}

void outstandingRetain(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clRetainMemObject(B);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clReleaseMemObject(B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void replacedByNull(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clReleaseMemObject(B);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void replacedBySvm(void *P) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clReleaseMemObject(B);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void replacedAtUnknownIndex(cl_uint Slot, cl_mem Other) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clReleaseMemObject(B);
  clSetKernelArg(Kernel, Slot, sizeof(cl_mem), &Other);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void bindAll(cl_kernel K);

void replacedOutOfSight(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clReleaseMemObject(B);
  bindAll(Kernel);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void anotherKernel(cl_kernel Other) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clReleaseMemObject(B);
  clEnqueueNDRangeKernel(Queue, Other, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void countsSlots(int N, int WithBias) {
  for (int I = 0; I < N; ++I) {
    cl_uint Slot = 0;
    cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
    if (WithBias)
      clSetKernelArg(Kernel, Slot++, sizeof(cl_mem), &B);
    clSetKernelArg(Kernel, Slot++, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clReleaseMemObject(B);
  }
}
