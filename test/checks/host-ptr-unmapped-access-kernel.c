// RUN: %expect host-ptr-unmapped-access %s

#include "Inputs/kernels.h"

// Faults.

void writesByHelper(void) {
  cl_kernel K = kernelOf("void put(global int *To) { To[1] = 0; }"
                         "kernel void k(global int *V) {"
                         "  put(V); }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clFinish(Queue);
  printf("%d", Data[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is read without mapping 'M'{{.*}}[opencl-host-ptr-unmapped-access]
  // CHECK: :[[@LINE-10]]:54: note: the kernel writes it here
}

void writesByPointerArithmetic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { global int *P = V + 4; *--P = 0; }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clFinish(Queue);
  printf("%d", Data[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is read without mapping 'M'{{.*}}[opencl-host-ptr-unmapped-access]
  // CHECK: :[[@LINE-8]]:81: note: the kernel writes it here
}

void writesByAtomic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { atomic_inc(V); }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clFinish(Queue);
  printf("%d", Data[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is read without mapping 'M'{{.*}}[opencl-host-ptr-unmapped-access]
  // CHECK: :[[@LINE-8]]:58: note: the kernel writes it here
}

void writesByVectorStore(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { vstore2((int2)0, 0, V); }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clFinish(Queue);
  printf("%d", Data[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is read without mapping 'M'{{.*}}[opencl-host-ptr-unmapped-access]
  // CHECK: :[[@LINE-8]]:58: note: the kernel writes it here
}

void kernelReadsTheStore(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) { *Out = *V; }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  Data[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is written without mapping 'M'{{.*}}[opencl-host-ptr-unmapped-access]
  LAUNCH(K);
}

// Legal look-alikes.

void onlyReads(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) { *Out = *V; }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clFinish(Queue);
  printf("%d", Data[0]);
}

void storeSwitchedByArgument(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) { if (N) *V = 1; }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clFinish(Queue);
  printf("%d", Data[0]);
}

void storeSwitchedByOption(void) {
  cl_kernel K = kernelWith(AnyOptions, "kernel void k(global int *V) {"
                                       "  \n#ifndef LEAN\n*V = 1;\n#endif\n }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  clFinish(Queue);
  printf("%d", Data[0]);
}

void kernelNeverReadsTheStore(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { *V = 1; }");
  static int Data[Count];
  cl_mem M = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  SET(K, 0, M);
  Data[0] = 1;
  LAUNCH(K);
}
