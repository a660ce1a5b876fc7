// RUN: %expect kernel-arg-unset %s

#include "Inputs/kernels.h"

// Faults.

void lastForgotten(cl_mem M) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int Unused) {}");
  SET(K, 0, M);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 1, 'Unused'; set it first{{.*}}[opencl-kernel-arg-unset]
  // CHECK: :[[@LINE-4]]:60: note: the parameter is declared here
}

void indexRepeated(cl_mem A, cl_mem B) {
  cl_kernel K = kernelOf("kernel void k(global int *A, global int *B) {}");
  cl_uint Index = 0;
  clSetKernelArg(K, Index, sizeof(A), &A);
  clSetKernelArg(K, Index++, sizeof(B), &B);
  clEnqueueTask(Queue, K, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 1, 'B'{{.*}}[opencl-kernel-arg-unset]
}

void setOnAnotherKernel(cl_mem M) {
  cl_program P = programOf("kernel void a(global int *V) {} kernel void b(global int *V) {}", NULL);
  cl_kernel A = clCreateKernel(P, "a", NULL), B = clCreateKernel(P, "b", NULL);
  SET(A, 0, M);
  LAUNCH(A);
  SET(A, 0, M);
  LAUNCH(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'b' is launched without its argument 0{{.*}}[opencl-kernel-arg-unset]
}

static void run(cl_kernel K) {
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 0, 'Tile'{{.*}}[opencl-kernel-arg-unset]
}
void localForgotten(void) { run(kernelOf("kernel void k(local int *Tile) {}")); }

void setAfterTheLaunch(void) {
  cl_kernel K = kernelOf("kernel void k(int Step) {}");
  for (int Step = 0; Step < 10; ++Step) {
    LAUNCH(K);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 0, 'Step'{{.*}}[opencl-kernel-arg-unset]
    SET(K, 0, Step);
  }
}

void loopStopsShort(cl_mem *All) {
  cl_kernel K = kernelOf("kernel void k(global int *A, global int *B, global int *C) {}");
  for (int I = 0; I < 2; ++I)
    SET(K, I, All[I]);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 2, 'C'{{.*}}[opencl-kernel-arg-unset]
}

void clonedTooEarly(int N) {
  cl_kernel K = kernelOf("kernel void k(int N) {}"), Copy = clCloneKernel(K, NULL);
  SET(K, 0, N);
  LAUNCH(Copy);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 0{{.*}}[opencl-kernel-arg-unset]
}

// Legal look-alikes.

void anyOrderAndKept(cl_mem M, int N) {
  cl_kernel K = kernelOf("kernel void k(global int *V, local int *Tile, int N) {}");
  SET(K, 2, N);
  clSetKernelArg(K, 1, Size, NULL);
  SET(K, 0, M);
  LAUNCH(K);
  SET(K, 2, N);
  LAUNCH(K);
  LAUNCH(clCloneKernel(K, NULL));
}

void noParameters(void) { LAUNCH(kernelOf("kernel void k(void) {}")); }

void loopOfUnknownLength(cl_mem *All, int Number) {
  cl_kernel K = kernelOf("kernel void k(global int *A, global int *B) {}");
  for (int I = 0; I < Number; ++I)
    SET(K, I, All[I]);
  LAUNCH(K);
}

void longLoop(cl_mem *All) {
  cl_kernel K = kernelOf("#define P(N) global int *A##N, global int *B##N, global int *C##N\n"
                         "kernel void k(P(0), P(1), P(2), P(3), P(4), P(5), P(6), P(7)) {}");
  for (int I = 0; I < 24; ++I)
    SET(K, I, All[I]);
  LAUNCH(K);
}

#include <stdarg.h>
static void setAll(cl_kernel K, ...) {
  va_list List;
  va_start(List, K);
  cl_uint Index = 0;
  for (size_t Bytes; (Bytes = va_arg(List, size_t));)
    clSetKernelArg(K, Index++, Bytes, va_arg(List, void *));
  va_end(List);
}
void variadicHelper(cl_mem M, int N) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) {}");
  setAll(K, sizeof(M), &M, sizeof(N), &N, (size_t)0);
  LAUNCH(K);
}

void sharedMemory(void *Block) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {}");
  clSetKernelArgSVMPointer(K, 0, Block);
  LAUNCH(K);
}

void bindAll(cl_kernel K);
void unseenHelper(void) {
  cl_kernel K = kernelOf("kernel void k(int N) {}");
  bindAll(K);
  LAUNCH(K);
}

struct Job {
  cl_kernel K;
};
void bindJob(const struct Job *);
void unseenHelperOfAStructure(void) {
  struct Job J = {kernelOf("kernel void k(int N) {}")};
  bindJob(&J);
  LAUNCH(J.K);
}

cl_kernel Shared;
void bindShared(void);
void unseenHelperOfAGlobal(void) {
  cl_kernel K = Shared = kernelOf("kernel void k(int N) {}");
  bindShared();
  LAUNCH(K);
}

void extensionFunction(cl_int (*SetPointer)(cl_kernel, cl_uint, const void *), void *Block) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {}");
  SetPointer(K, 0, Block);
  LAUNCH(K);
}

#include <CL/cl_ext.h>
void vendorSetter(void *Block) {
  cl_kernel K = kernelOf("kernel void k(global int *A, global int *B) {}");
  clSetKernelArgMemPointerINTEL(K, 0, Block);
  clSetKernelArgSVMPointerARM(K, 1, Block);
  LAUNCH(K);
}

void setInFirstRound(int Rounds, int N) {
  cl_kernel K = kernelOf("kernel void k(int N) {}");
  for (int I = 0; I < Rounds; ++I) {
    if (I == 0)
      SET(K, 0, N);
    LAUNCH(K);
  }
}

void chainOfModes(int Mode, int A, int B) {
  cl_kernel K = kernelOf("kernel void k(int N) {}");
  if (Mode == 0)
    SET(K, 0, A);
  else if (Mode == 1)
    SET(K, 0, B);
  LAUNCH(K);
}

void stopsAtFirstFailure(int A, int B) {
  cl_kernel K = kernelOf("kernel void k(int A, int B) {}");
  cl_int Status = SET(K, 0, A);
  if (Status == CL_SUCCESS)
    Status = SET(K, 1, B);
  if (Status == CL_SUCCESS)
    LAUNCH(K);
}

void parameterOfSomeBuilds(int N) {
  cl_kernel K = kernelWith(AnyOptions, "kernel void k(int N\n#ifndef LEAN\n, int M\n#endif\n) {}");
  SET(K, 0, N);
  LAUNCH(K);
}

void arrayOfKernels(int Number, int N) {
  cl_program P = programOf("kernel void k(int N) {}", NULL);
  cl_kernel All[8];
  for (int I = 0; I < 8; ++I)
    All[I] = clCreateKernel(P, "k", NULL);
  for (int I = 0; I < Number; ++I)
    SET(All[I], 0, N);
  for (int I = 0; I < Number; ++I)
    LAUNCH(All[I]);
}

void setThroughUnknownElement(int Which, int N) {
  cl_program P = programOf("kernel void k(int N) {}", NULL);
  cl_kernel All[2] = {clCreateKernel(P, "k", NULL), clCreateKernel(P, "k", NULL)};
  SET(All[Which], 0, N);
  SET(All[1 - Which], 0, N);
  LAUNCH(All[0]);
}

void setterOfSomeBuilds(int Wide, int N) {
  cl_kernel K =
      kernelWith(Wide ? "-DMORE" : "", "kernel void k(int N\n#ifdef MORE\n, int M\n#endif\n) {}");
  SET(K, 0, N);
  if (Wide)
    SET(K, 1, N);
  LAUNCH(K);
}

void setOnceByStaticFlag(int N) {
  static cl_kernel K;
  static int IsSet;
  if (!K)
    K = kernelOf("kernel void k(int N) {}");
  if (!IsSet)
    SET(K, 0, N);
  IsSet = 1;
  LAUNCH(K);
}
