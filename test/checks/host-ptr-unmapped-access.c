// RUN: %expect host-ptr-unmapped-access %s

#include "Inputs/common.h"

// Faults.

int readsAfterFinish(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  return Host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read without mapping 'B'{{.*}}[opencl-host-ptr-unmapped-access]
  // CHECK: note: lent to OpenCL with CL_MEM_USE_HOST_PTR here
  // CHECK: note: the device writes here
}

void savesImage(FILE *File) {
  int Pixels[Count];
  cl_mem Image = clCreateImage(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, &Format, &Shape,
                               Pixels, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Image);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  fwrite(Pixels, 1, Size, File);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Pixels' is read without mapping 'Image'{{.*}}[opencl-host-ptr-unmapped-access]
}

int readsAfterFill(void) {
  int *Host = malloc(Size);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clEnqueueFillBuffer(Queue, B, "", 1, 0, Size, 0, NULL, NULL);
  clFinish(Queue);
  return Host[3];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read without{{.*}}[opencl-host-ptr-unmapped-access]
}

int mappedOnlyBeforeLaunch(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  return *Host;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read without{{.*}}[opencl-host-ptr-unmapped-access]
}

void writesBeforeLaunch(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  Host[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is written without mapping 'B'{{.*}}[opencl-host-ptr-unmapped-access]
  // CHECK: note: lent to OpenCL
  // CHECK: note: {{.*}} uses it here
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

static void refill(int *Values, int Value) {
  memset(Values, Value, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Values' is written without{{.*}}[opencl-host-ptr-unmapped-access]
}

void refillsInLoop(int *Host, int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  for (int I = 0; I < N; ++I) {
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clFinish(Queue);
    refill(Host, I);
  }
}

int readsElsewhereThenOwn(int *Host) {
  int Copy[Count];
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Copy, 0, NULL, NULL);
  return Host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read without{{.*}}[opencl-host-ptr-unmapped-access]
}

int readsAfterRelease(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  clReleaseMemObject(B);
  return Host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read without{{.*}}[opencl-host-ptr-unmapped-access]
}

void mapUndoesTheStore(int *Own) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Own, NULL);
  *Own = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Own' is written without mapping 'B'{{.*}}[opencl-host-ptr-unmapped-access]
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
}

// Legal look-alikes.

int readsInsideMap(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  int Result = Host[0];
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return Result;
}

void writesInsideMap(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  Host[0] = 1;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

int readsIntoOwnStorage(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  return Host[0];
}

void writesFromOwnStorage(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  Host[0] = 1;
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

int readsUnchangedInput(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  return Host[0];
}

void writesBeyondBuffer(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  Host[Count] = 1;
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

int readsCopySource(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  return Host[0];
}

int fineGrainSvm(void) {
  int *Svm = clSVMAlloc(Context, CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Svm, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  return *Svm;
}

int reusesAfterRelease(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  clReleaseMemObject(B);
  Host[0] = 1;
  return Host[0];
}

void storageServesAsAValue(int *Own) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Own, NULL);
  *Own = 1;
  clSetKernelArg(Kernel, 0, sizeof B, &B);
  clSetKernelArg(Kernel, 1, sizeof *Own, Own);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}
