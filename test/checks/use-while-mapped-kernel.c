// RUN: %expect use-while-mapped %s

#include "Inputs/kernels.h"

// Faults.

void writesByHelper(void) {
  cl_kernel K = kernelOf("void put(global int *To) { To[1] = 0; }"
                         "kernel void k(global int *V) {"
                         "  put(V); }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel writes 'M' while it is mapped{{.*}}[opencl-use-while-mapped]
  // CHECK: :[[@LINE-8]]:54: note: the kernel writes it here
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}

void writesByPointerArithmetic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { global int *P = V + 4; *--P = 0; }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel writes 'M' while it is mapped{{.*}}[opencl-use-while-mapped]
  // CHECK: :[[@LINE-6]]:81: note: the kernel writes it here
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}

void writesByAtomic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { atomic_inc(V); }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel writes 'M' while it is mapped{{.*}}[opencl-use-while-mapped]
  // CHECK: :[[@LINE-6]]:58: note: the kernel writes it here
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}

void writesByVectorStore(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { vstore2((int2)0, 0, V); }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel writes 'M' while it is mapped{{.*}}[opencl-use-while-mapped]
  // CHECK: :[[@LINE-6]]:58: note: the kernel writes it here
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}

void writesImage(void) {
  cl_kernel K = kernelOf("kernel void k(write_only image2d_t V) {"
                         "  write_imagei(V, (int2)0, (int4)0); }");
  cl_mem M = clCreateImage(Context, 0, &Format, &Shape, NULL, NULL);
  size_t Pitch;
  clEnqueueMapImage(Queue, M, CL_TRUE, CL_MAP_READ, Origin, Region, &Pitch, NULL, 0, NULL, NULL,
                    NULL);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel writes 'M' while it is mapped{{.*}}[opencl-use-while-mapped]
  // CHECK: :[[@LINE-8]]:29: note: the kernel writes it here
}

void readsWhatIsMappedForWriting(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) { *Out = *V; }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel reads 'M' while it is mapped for writing{{.*}}[opencl-use-while-mapped]
  // CHECK: :[[@LINE-6]]:82: note: the kernel reads it here
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}

// Legal look-alikes.

void onlyReads(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) { *Out = *V; }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}

void neverTouches(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {  }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}

void storeSwitchedByArgument(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) { if (N) *V = 1; }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}

void storeSwitchedByOption(void) {
  cl_kernel K = kernelWith(AnyOptions, "kernel void k(global int *V) {"
                                       "  \n#ifndef LEAN\n*V = 1;\n#endif\n }");
  cl_mem M = bufferOf(0);
  void *P = clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueUnmapMemObject(Queue, M, P, 0, NULL, NULL);
}
