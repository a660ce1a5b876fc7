// RUN: %expect uninitialized-buffer %s

#include "Inputs/kernels.h"

// What goes into these can be seen from outside, so none of the launches below is a dummy.
int Data[Count];
cl_mem Latest;
#undef LAUNCH
#define LAUNCH(K) (Latest = M, clEnqueueNDRangeKernel(Queue, K, 1, NULL, &Global, NULL, 0, 0, 0))

// Faults.

void readsByHelper(cl_mem Out) {
  cl_kernel K = kernelOf("int get(global int *From) { return From[1]; }"
                         "kernel void k(global int *V, global int *Out) {"
                         "  *Out = get(V); }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M), SET(K, 1, Out);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel reads 'M', but nothing has been put into it{{.*}}[opencl-uninitialized-buffer]
  // CHECK: :[[@LINE-7]]:62: note: the kernel reads it here
}

void readsByPointerArithmetic(cl_mem Out) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  global int *P = V + 4; *Out = *--P; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M), SET(K, 1, Out);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel reads 'M', but nothing has been put into it{{.*}}[opencl-uninitialized-buffer]
  // CHECK: :[[@LINE-5]]:59: note: the kernel reads it here
}

cl_mem readsByAtomic(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { atomic_inc(V); }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel reads 'M', but nothing has been put into it{{.*}}[opencl-uninitialized-buffer]
  // CHECK: :[[@LINE-5]]:58: note: the kernel reads it here
  return M;
}

void readsByVectorLoad(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  *Out = vload2(0, V).x; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel reads 'M', but nothing has been put into it{{.*}}[opencl-uninitialized-buffer]
  // CHECK: :[[@LINE-5]]:36: note: the kernel reads it here
}

void readsImage(void) {
  cl_kernel K = kernelOf("kernel void k(image2d_t V, global int *Out) {"
                         "  *Out = read_imagei(V, (int2)0).x; }");
  cl_mem M = clCreateImage(Context, 0, &Format, &Shape, NULL, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel reads 'M', but nothing has been put into it{{.*}}[opencl-uninitialized-buffer]
  // CHECK: :[[@LINE-5]]:36: note: the kernel reads it here
}

void kernelLeavesItEmpty(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {  }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads 'M'{{.*}}[opencl-uninitialized-buffer]
}

// Legal look-alikes.

void fills(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { *V = 1; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void clearsThenAdds(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) { *V = 0; *V += 1; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
}

void readsWhatTheLastRoundStored(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  for (int I = 0; I < 8; ++I) V[I] = I ? V[I - 1] : 0; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
}

void neverReads(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {  }");
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  SET(K, 0, M);
  LAUNCH(K);
}

void readSwitchedByArgument(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) { *V = N ? *V + 1 : 0; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
}

void mayFill(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) { if (N) *V = 1; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void fillsThroughStructure(void) {
  cl_kernel K = kernelOf("struct View { global int *P; };"
                         "kernel void k(global int *V) {"
                         "  struct View S; S.P = V; S.P[0] = 1; }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void fillsThroughPointerToPointer(void) {
  cl_kernel K = kernelOf("void put(global int **P) { **P = 1; }"
                         "kernel void k(global int *V) {"
                         "  put(&V); }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void fillsByGroupCopy(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  local int T[8]; async_work_group_copy(V, T, 8, 0); }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void fillsInAssembly(void) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  asm(\"st.global.u32 [%0], 1;\" :: \"r\"(V)); }");
  cl_mem M = bufferOf(0);
  SET(K, 0, M);
  LAUNCH(K);
  clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}
