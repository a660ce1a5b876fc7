// RUN: %expect missing-unmap %s
// RUN: %expect --strict --prefix STRICT missing-unmap %s

#include "Inputs/common.h"

// Faults.

int losesPointer(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped; add clEnqueueUnmapMemObject{{.*}}[opencl-missing-unmap]
  // CHECK: note: the mapped pointer is lost here
  // STRICT: :[[@LINE-3]]:{{[0-9]+}}: warning: 'P' is not unmapped; add clEnqueueUnmapMemObject{{.*}}[opencl-missing-unmap]
  return *P;
}

int losesImagePointer(cl_mem Image) {
  size_t Pitch;
  int *P = clEnqueueMapImage(Queue, Image, CL_TRUE, CL_MAP_READ, Origin, Region, &Pitch, NULL, 0,
                             NULL, NULL, NULL);
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  // STRICT: :[[@LINE-3]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  return *P;
}

int returnsEarly(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped on every path{{.*}}[opencl-missing-unmap]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: 'P' is not unmapped on every path{{.*}}[opencl-missing-unmap]
  if (*P)
    return 1;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return 0;
}

void breaksOut(cl_mem B, int N) {
  for (int I = 0; I < N; ++I) {
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
    // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
    if (*P)
      break;
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  }
}

void overwritesPointer(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void releasesMapped(int **Out) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  *Out = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is not unmapped{{.*}}[opencl-missing-unmap]
  // CHECK: note: the buffer has its last release here
  // STRICT: :[[@LINE-3]]:{{[0-9]+}}: warning: {{.*}} is not unmapped{{.*}}[opencl-missing-unmap]
  clReleaseMemObject(B);
}

static int *openForReading(cl_mem B) {
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
}

int mapsInCallee(cl_mem B) {
  int *P = openForReading(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  return *P;
}

// Reported only with Strict.

void staging(cl_mem To) {
  cl_mem Pinned = clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, Pinned, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  // STRICT: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  memset(P, 0, Size);
  clEnqueueWriteBuffer(Queue, To, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  clReleaseMemObject(Pinned);
}

int leavesAfterFailure(cl_mem B, cl_mem To) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // STRICT: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped when a call fails{{.*}}[opencl-missing-unmap]
  if (clEnqueueWriteBuffer(Queue, To, CL_TRUE, 0, Size, P, 0, NULL, NULL) != CL_SUCCESS)
    return -1;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return 0;
}

int comparesAddresses(int *Own) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Own, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  clReleaseMemObject(B);
  return P == Own;
}

void fillsForLater(cl_mem *Kept) {
  *Kept = clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, *Kept, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  *P = 1;
}

// Legal look-alikes.

int mapFails(cl_mem B) {
  cl_int Err;
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, &Err);
  if (Err != CL_SUCCESS)
    return -1;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return 0;
}

void testsPointer(cl_mem B, int Wanted) {
  int *P = NULL;
  if (Wanted)
    P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  if (P)
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void *returnsPointer(cl_mem B) {
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
}

struct View {
  cl_mem Buffer;
  int *Data;
};

void storesInField(struct View *V) {
  V->Data = clEnqueueMapBuffer(Queue, V->Buffer, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL,
                               NULL);
}

void adopt(void *);

void handsOver(cl_mem B) {
  adopt(clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL));
}

void pinnedLoop(int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, Size, 0, NULL, NULL,
                              NULL);
  for (int I = 0; I < N; ++I) {
    *P = 0;
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, Size, 0, NULL, NULL,
                           NULL);
    if (*P)
      break;
  }
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clReleaseMemObject(B);
}

void mapsAllThenUnmapsAll(cl_mem *B, int N) {
  void *P[16];
  for (int I = 0; I < N; ++I)
    P[I] = clEnqueueMapBuffer(Queue, B[I], CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < N; ++I)
    clEnqueueUnmapMemObject(Queue, B[I], P[I], 0, NULL, NULL);
}

void unmapsByOwnStorage(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Host, 0, NULL, NULL);
  clReleaseMemObject(B);
}
