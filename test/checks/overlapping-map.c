// RUN: %expect overlapping-map %s

#include "Inputs/common.h"

// Faults.

void wholeTwice(cl_mem B) {
  int *First = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  int *Second = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is mapped for writing where it already
  // is{{.*}}[opencl-overlapping-map] CHECK: note: first mapped here
  clEnqueueUnmapMemObject(Queue, B, First, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Second, 0, NULL, NULL);
}

static int *window(cl_mem B, size_t Offset) {
  cl_map_flags Flags = CL_MAP_WRITE_INVALIDATE_REGION;
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, Flags, Offset, Size, 0, NULL, NULL, NULL);
}

void windowsOverlap(cl_mem B) {
  int *First = window(B, 0), *Second = window(B, Size - 4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: in this call to 'window', 'B' is mapped for writing{{.*}}[opencl-overlapping-map]
  clEnqueueUnmapMemObject(Queue, B, First, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Second, 0, NULL, NULL);
}

void parentAndSubBuffer(cl_mem B) {
  cl_buffer_region High = {Size, Size};
  cl_mem Part = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &High, NULL);
  int *First = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, Size, Size, 0, NULL, NULL, NULL);
  int *Second =
      clEnqueueMapBuffer(Queue, Part, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Part' is mapped for
  // writing{{.*}}[opencl-overlapping-map]
  clEnqueueUnmapMemObject(Queue, B, First, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, Part, Second, 0, NULL, NULL);
}

void sharedMemory(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is mapped for
  // writing{{.*}}[opencl-overlapping-map]
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
}

// Legal look-alikes.

void twoReaders(cl_mem B, void **Out) {
  Out[0] = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  Out[1] = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
}

void adjacentSlices(cl_mem B, void **Out, size_t Bytes, int N) {
  for (int I = 0; I < N; ++I)
    Out[I] =
        clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, I * Bytes, Bytes, 0, NULL, NULL, NULL);
}

void disjointSubBuffers(cl_mem B, void **Out, size_t Half) {
  cl_buffer_region Part = {0, Half};
  cl_mem Low = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  Part.origin = Half;
  cl_mem High = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  Out[0] = clEnqueueMapBuffer(Queue, Low, CL_TRUE, CL_MAP_WRITE, 0, Half, 0, NULL, NULL, NULL);
  Out[1] = clEnqueueMapBuffer(Queue, High, CL_TRUE, CL_MAP_WRITE, 0, Half, 0, NULL, NULL, NULL);
}

void subBuffersOfUnknownRegions(cl_mem B, void **Out, cl_buffer_region *Parts) {
  cl_mem Low = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Parts[0], NULL),
         High = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Parts[1], NULL);
  Out[0] = clEnqueueMapBuffer(Queue, Low, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  Out[1] = clEnqueueMapBuffer(Queue, High, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
}

void mapsOnDemand(cl_mem B, int N) {
  int *P = NULL;
  for (int I = 0; I < N; ++I) {
    if (!P)
      P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
    if (I % 8 == 7) {
      clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
      P = NULL;
    }
  }
  if (P)
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void retriesFailedMap(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  if (!P)
    P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size / 2, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void fineGrain(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
}
