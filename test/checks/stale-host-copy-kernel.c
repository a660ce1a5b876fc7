// RUN: %expect stale-host-copy %s

#include "Inputs/kernels.h"

// Faults.

void readsByHelper(void) {
  cl_kernel K = kernelOf("int get(global int *From) { return From[1]; }"
                         "kernel void k(global int *V, global int *Out) {"
                         "  *Out = get(V); }");
  int Data[Count] = {0};
  cl_mem M = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  Data[0] = 41;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after 'M' was copied from it{{.*}}[opencl-stale-host-copy]
  SET(K, 0, M);
  LAUNCH(K);
}

void readsByPointerArithmetic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  global int *P = V + 4; *Out = *--P; }");
  int Data[Count] = {0};
  cl_mem M = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  Data[0] = 41;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after 'M' was copied from it{{.*}}[opencl-stale-host-copy]
  SET(K, 0, M);
  LAUNCH(K);
}

void readsByAtomic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { atomic_inc(V); }");
  int Data[Count] = {0};
  cl_mem M = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  Data[0] = 41;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after 'M' was copied from it{{.*}}[opencl-stale-host-copy]
  SET(K, 0, M);
  LAUNCH(K);
}

void readsByVectorLoad(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  *Out = vload2(0, V).x; }");
  int Data[Count] = {0};
  cl_mem M = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  Data[0] = 41;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after 'M' was copied from it{{.*}}[opencl-stale-host-copy]
  SET(K, 0, M);
  LAUNCH(K);
}

// Legal look-alikes.

void onlyWrites(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { *V = 1; }");
  int Data[Count] = {0};
  cl_mem M = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  Data[0] = 41;
  SET(K, 0, M);
  LAUNCH(K);
}

void neverTouches(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {  }");
  int Data[Count] = {0};
  cl_mem M = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  Data[0] = 41;
  SET(K, 0, M);
  LAUNCH(K);
}

void readSwitchedByArgument(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) { *V = N ? *V + 1 : 0; }");
  int Data[Count] = {0};
  cl_mem M = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  Data[0] = 41;
  SET(K, 0, M);
  LAUNCH(K);
}
