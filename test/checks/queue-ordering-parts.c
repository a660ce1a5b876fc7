// RUN: %expect queue-ordering %s

#include "Inputs/launches.h"

/// Launches two kernels on one buffer, each on a queue of its own.
#define SIDE_BY_SIDE(First, Second, Offset)                                                        \
  cl_kernel One = kernelOf("kernel void k(global int *A, int N) {" First "}");                     \
  cl_kernel Two = kernelOf("kernel void k(global int *A, int N) {" Second "}");                    \
  BUFFER(One, 0, Data, 2 * N * sizeof(int));                                                       \
  SET(Two, 0, Data);                                                                               \
  SET(One, 1, N);                                                                                  \
  SET(Two, 1, N);                                                                                  \
  clEnqueueNDRangeKernel(newQueue(), One, 1, NULL, SIZES(N), NULL, 0, NULL, NULL);                 \
  clEnqueueNDRangeKernel(newQueue(), Two, 1, Offset, SIZES(N), NULL, 0, NULL, NULL)

static cl_command_queue newQueue(void) { return clCreateCommandQueue(Context, Device, 0, NULL); }

// Faults.

void sameHalf(int N) {
  SIDE_BY_SIDE("A[get_global_id(0)] = 1;", "A[get_global_id(0)] = 2;", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel 'k' writes 'Data', but is not ordered after the kernel 'k', which writes it on another queue{{.*}}[opencl-queue-ordering]
}

void oneElementShared(int N) {
  SIDE_BY_SIDE("A[get_global_id(0)] = 1;", "A[N - 1 + get_global_id(0)] = 2;", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel 'k' writes 'Data', but is not ordered after the kernel 'k', which writes it on another queue{{.*}}[opencl-queue-ordering]
}

void readsTheOtherHalf(int N) {
  SIDE_BY_SIDE("A[get_global_id(0)] = 1;", "A[N + get_global_id(0)] = A[0];", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel 'k' writes 'Data', but is not ordered after the kernel 'k', which writes it on another queue{{.*}}[opencl-queue-ordering]
}

void indexFromData(int N) {
  SIDE_BY_SIDE("A[get_global_id(0)] = 1;", "A[A[N]] = 2;", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel 'k' writes 'Data', but is not ordered after the kernel 'k', which writes it on another queue{{.*}}[opencl-queue-ordering]
}

void endsAndAllButFirst(void) {
  int N = 64;
  SIDE_BY_SIDE("for (int I = 0; I < 2; ++I) A[I * N] = 0;", "A[get_global_id(0) + 1] = 2;", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel 'k' writes 'Data', but is not ordered after the kernel 'k', which writes it on another queue{{.*}}[opencl-queue-ordering]
}

// Legal look-alikes.

void halves(int N) { SIDE_BY_SIDE("A[get_global_id(0)] = 1;", "A[N + get_global_id(0)] = 2;", NULL); }

void halvesByOffset(int N) {
  SIDE_BY_SIDE("A[get_global_id(0)] = 1;", "A[get_global_id(0)] = 2;", SIZES(N));
}

void evenAndOdd(int N) {
  SIDE_BY_SIDE("A[2 * get_global_id(0)] = 1;", "A[2 * get_global_id(0) + 1] = 2;", NULL);
}

void evenAndOddByTest(int N) {
  SIDE_BY_SIDE("int I = get_global_id(0); if (I % 2 == 0) A[I] = 1;",
               "int I = get_global_id(0); if (I % 2 == 1) A[I] = 2;", NULL);
}

void borderAndInterior(int N) {
  SIDE_BY_SIDE("A[0] = A[N - 1] = 0;",
               "int I = get_global_id(0); if (I > 0 && I < N - 1) A[I] = 2;", NULL);
}

void endsAndInside(void) {
  int N = 64;
  SIDE_BY_SIDE("for (int I = 0; I < 2; ++I) A[I * (N + 1)] = 0;", "A[get_global_id(0) + 1] = 2;",
               NULL);
}
