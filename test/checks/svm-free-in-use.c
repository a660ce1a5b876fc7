// RUN: %expect svm-free-in-use %s

#include "Inputs/common.h"

// Faults.

void kernelPending(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFlush(Queue);
  clSVMFree(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is freed while a kernel may still be using
  // it{{.*}}[opencl-svm-free-in-use] CHECK: note: enqueued here
}

static void dispose(void *Block) {
  clSVMFree(Context, Block);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Block' is freed while
  // clEnqueueSVMMemFill{{.*}}[opencl-svm-free-in-use]
}

void fillPending(int Pattern) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clEnqueueSVMMemFill(Queue, P + 8, &Pattern, sizeof(Pattern), 16, 0, NULL, NULL);
  clFinish(OtherQueue);
  dispose(P);
}

void copyPending(int *Out) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMemcpy(Queue, CL_FALSE, Out, P, Size, 0, NULL, NULL);
  clSVMFree(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is freed while
  // clEnqueueSVMMemcpy{{.*}}[opencl-svm-free-in-use]
}

void unmapPending(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clSVMFree(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is freed while
  // clEnqueueSVMUnmap{{.*}}[opencl-svm-free-in-use]
}

void bufferOverIt(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, P, NULL);
  clSVMFree(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is freed before the buffer over it; release 'B'
  // first{{.*}}[opencl-svm-free-in-use]
  clReleaseMemObject(B);
}

// Legal look-alikes.

void waitsEachRound(cl_mem B, int *Out, int N) {
  for (int I = 0; I < N; ++I) {
    int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
    clSetKernelArgSVMPointer(Kernel, 0, P);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
    clSVMFree(Context, P);
  }
}

void enqueuesFree(void) {
  void *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueSVMFree(Queue, 1, &P, NULL, NULL, 0, NULL, NULL);
}

static void CL_CALLBACK freeLater(cl_event E, cl_int Status, void *P) { clSVMFree(Context, P); }

void freesInCallback(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  cl_event E;
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clSetEventCallback(E, CL_COMPLETE, freeLater, P);
}

void launchFails(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  if (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL) != CL_SUCCESS)
    goto Done;
  clFinish(Queue);
Done:
  clSVMFree(Context, P);
}

void argumentReplaced(int *Other) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clSetKernelArgSVMPointer(Kernel, 0, Other);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clSVMFree(Context, P);
}

void bufferGoesFirst(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, P, NULL);
  clReleaseMemObject(B);
  clSVMFree(Context, P);
}

void bufferIsCopy(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, P, NULL);
  clSVMFree(Context, P);
  clReleaseMemObject(B);
}

int creationIsMeantToFail(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  cl_int Status;
  clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, 2 * Size, P, &Status);
  if (Status != CL_INVALID_BUFFER_SIZE)
    return -1;
  clSVMFree(Context, P);
  return 0;
}
