// RUN: %expect uninitialized-buffer %s

#include "Inputs/common.h"

// Faults.

void readsFresh(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'B', but nothing has been put into it{{.*}}[opencl-uninitialized-buffer]
  // CHECK: note: created without data here
}

void kernelReadsInput(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'B', but{{.*}}[opencl-uninitialized-buffer]
}

void readsFreshImage(int *Host) {
  cl_mem Image = clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, NULL);
  clEnqueueReadImage(Queue, Image, CL_TRUE, Origin, Region, 0, 0, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'Image', but{{.*}}[opencl-uninitialized-buffer]
}

void copiesBackwards(int *Host) {
  cl_mem Full = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
  cl_mem Empty = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueCopyBuffer(Queue, Empty, Full, 0, 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'Empty', but{{.*}}[opencl-uninitialized-buffer]
  clEnqueueReadBuffer(Queue, Full, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

int readsThroughMap(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  return *P;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads 'B', but{{.*}}[opencl-uninitialized-buffer]
}

void uploadsTooLate(int *Host, int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  for (int I = 0; I < N; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'B', but{{.*}}[opencl-uninitialized-buffer]
    clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  }
}

struct Job {
  cl_mem Left, Right;
};

static void prepare(struct Job *J, int *Host) {
  J->Left = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  J->Right = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clEnqueueWriteBuffer(Queue, J->Left, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void forgetsSecondInput(int *Host) {
  struct Job J;
  prepare(&J, Host);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &J.Right);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads {{.*}}Right', but{{.*}}[opencl-uninitialized-buffer]
}

void addsThroughMap(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, Size, 0, NULL, NULL,
                              NULL);
  *P += 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads 'B', but{{.*}}[opencl-uninitialized-buffer]
}

int looksAtTheCopy(void) {
  int Seen[Count];
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Seen, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'B', but{{.*}}[opencl-uninitialized-buffer]
  return Seen[1];
}

int readsFreshSharedMemory(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  return *P;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads 'P', but{{.*}}[opencl-uninitialized-buffer]
}

// Legal look-alikes.

void createdWithData(int *Host) {
  cl_mem Copied = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, Host,
                                 NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Copied);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  cl_mem Lent = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Lent);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void filledByCommands(int *Host) {
  cl_mem First = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  cl_mem Second = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clEnqueueFillBuffer(Queue, First, "", 1, 0, Size, 0, NULL, NULL);
  clEnqueueCopyBuffer(Queue, First, Second, 0, 0, Size, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, Second, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void filledByMap(int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < N; ++I)
    P[I] = I;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void filledByKernel(int *Host, int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  for (int I = 0; I < N; ++I)
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void filledThroughSubBuffer(int *Host) {
  const cl_buffer_region Part = {0, 128};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cl_mem Sub = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Sub);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void load(cl_mem);

void filledByUnseenCode(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  load(B);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void filledOnFirstIteration(int *Host, int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  for (int I = 0; I < N; ++I) {
    if (I == 0)
      clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  }
}

void launchAll(cl_kernel);

void launchedByUnseenCode(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  launchAll(Kernel);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

#include <CL/cl_gl.h>

void sharedWithOpenGL(cl_GLuint Name) {
  cl_mem B = clCreateFromGLBuffer(Context, CL_MEM_READ_ONLY, Name, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

int storesThenReadsThroughMap(size_t N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, N * sizeof(int), NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, N * sizeof(int), 0,
                              NULL, NULL, NULL);
  for (size_t I = 0; I < N; ++I)
    P[I] = I ? P[I - 1] + 1 : 0;
  return *P;
}

void readsOnlyForTheEvent(cl_event *Done) {
  int *Sink = malloc(Size);
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Sink, 0, NULL, Done);
  free(Sink);
}

void timesALaunch(cl_program P) {
  cl_kernel K = clCreateKernel(P, "idle", NULL);
  cl_mem In = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  cl_mem Out = clCreateBuffer(Context, CL_MEM_WRITE_ONLY, Size, NULL, NULL);
  clSetKernelArg(K, 0, sizeof In, &In);
  clSetKernelArg(K, 1, sizeof Out, &Out);
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void imageMayBeMeasured(void) {
  cl_mem Image = clCreateImage(Context, CL_MEM_READ_ONLY, &Format, &Shape, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof Image, &Image);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void flagsAreWhatIsWrong(int *Result) {
  cl_mem Out = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof Out, &Out);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, Out, CL_TRUE, 0, Size, Result, 0, NULL, NULL);
}

int kernelFillsSharedMemory(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelExecInfo(Kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof P, &P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, P, Size, 0, NULL, NULL);
  return *P;
}

// A property may import memory that has contents. With no list, the buffer is a plain one.
void withProperties(const cl_mem_properties *Imported, int *Host) {
  cl_mem B = clCreateBufferWithProperties(Context, Imported, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  cl_mem Plain = clCreateBufferWithProperties(Context, NULL, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, Plain, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'Plain', but{{.*}}[opencl-uninitialized-buffer]
}
