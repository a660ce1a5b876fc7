// RUN: %expect queue-ordering %s

#include "Inputs/kernels.h"

// Faults.

void writesByHelper(void) {
  cl_kernel K = kernelOf("void put(global int *To) { To[1] = 0; }"
                         "kernel void k(global int *V) {"
                         "  put(V); }");
  cl_mem M = bufferOf(0);
  int Data[Count];
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueReadBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads 'M', but is not ordered after the kernel 'k', which writes it{{.*}}[opencl-queue-ordering]
  // CHECK: :[[@LINE-11]]:54: note: the kernel writes it here
}

void writesByPointerArithmetic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { global int *P = V + 4; *--P = 0; }");
  cl_mem M = bufferOf(0);
  int Data[Count];
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueReadBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads 'M', but is not ordered after the kernel 'k', which writes it{{.*}}[opencl-queue-ordering]
  // CHECK: :[[@LINE-9]]:81: note: the kernel writes it here
}

void writesByAtomic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { atomic_inc(V); }");
  cl_mem M = bufferOf(0);
  int Data[Count];
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueReadBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads 'M', but is not ordered after the kernel 'k', which writes it{{.*}}[opencl-queue-ordering]
  // CHECK: :[[@LINE-9]]:58: note: the kernel writes it here
}

void writesByVectorStore(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { vstore2((int2)0, 0, V); }");
  cl_mem M = bufferOf(0);
  int Data[Count];
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueReadBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads 'M', but is not ordered after the kernel 'k', which writes it{{.*}}[opencl-queue-ordering]
  // CHECK: :[[@LINE-9]]:58: note: the kernel writes it here
}

void inputOverwritten(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) { *Out = *V; }");
  cl_mem M = bufferOf(0);
  int Data[Count] = {0};
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueWriteBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueWriteBuffer writes 'M', but is not ordered after the kernel 'k', which reads it{{.*}}[opencl-queue-ordering]
}

// Legal look-alikes.

void twoReaders(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) { *Out = *V; }");
  cl_mem M = bufferOf(0);
  int Data[Count];
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueReadBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void neverTouches(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {  }");
  cl_mem M = bufferOf(0);
  int Data[Count] = {0};
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueWriteBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void storeSwitchedByArgument(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) { if (N) *V = 1; }");
  cl_mem M = bufferOf(0);
  int Data[Count];
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueReadBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void storeSwitchedByOption(void) {
  cl_kernel K = kernelWith(AnyOptions, "kernel void k(global int *V) {"
                                       "  \n#ifndef LEAN\n*V = 1;\n#endif\n }");
  cl_mem M = bufferOf(0);
  int Data[Count];
  cl_command_queue A = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_command_queue B = clCreateCommandQueue(Context, Device, 0, NULL);
  SET(K, 0, M);
  clEnqueueTask(A, K, 0, NULL, NULL);
  clEnqueueReadBuffer(B, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}
