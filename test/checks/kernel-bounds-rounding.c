// RUN: %expect kernel-bounds %s

#include "Inputs/launches.h"
#include <assert.h>
#include <math.h>

// Faults.

void byDivision(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = (N + 63) / 64 * 64;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byMask(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = (N + 63) & ~(size_t)63;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byShifts(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = (N + 63) >> 6 << 6;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byLastIndex(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = ((N - 1) / 64 + 1) * 64;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byOneMoreGroup(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = (N / 64 + 1) * 64;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byRemainder(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = N;
  if (N % 64)
    Items += 64 - N % 64;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byChoice(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = N % 64 == 0 ? N : (N / 64 + 1) * 64;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byTwoRemainders(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = N + (64 - N % 64) % 64;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byTruth(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = (N / 64 + (N % 64 != 0)) * 64;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byLoop(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Items = N;
  while (Items % 64)
    ++Items;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(Items), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byAnyGroup(size_t N, size_t Group) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, Group)), SIZES(Group));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void byQueriedGroup(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t Group;
  clGetKernelWorkGroupInfo(K, Device, CL_KERNEL_WORK_GROUP_SIZE, sizeof(Group), &Group, NULL);
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, Group)), SIZES(Group));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void afterTestOfSize(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  if (N < 2)
    return;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'; the global size is rounded up, so test the index in the kernel{{.*}}[opencl-kernel-bounds]
}

void onePlaceForEachGroup(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_group_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Sums, N / 64 * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Sums'; make it larger, or test the index in the kernel{{.*}}[opencl-kernel-bounds]
}

// Legal look-alikes.

void demandsMultiple(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  if (N % 64 != 0)
    return;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void assertsMultiple(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  assert(N % 256 == 0);
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void powerOfTwo(int Bits) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t N = (size_t)64 << Bits;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void countsGroups(size_t Groups) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t N = Groups * 128;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void roundsCountFirst(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  N = roundUp(N, 64);
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void roundsDown(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(N / 64 * 64), SIZES(64));
}

void padsByOneGroup(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, (N + 64) * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void padsBytes(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, roundUp(N * sizeof(int), 4096));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void evenConstant(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  size_t N = 1024;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void capped(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  if (N > 4096)
    N = 4096;
  BUFFER(K, 0, Data, 4096 * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void demandsMultipleOfAnyGroup(size_t N, size_t Group) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  if (N % Group != 0)
    return;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, Group)), SIZES(Group));
}

void demandsPowerOfTwo(size_t N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  if (N < 64 || (N & (N - 1)))
    return;
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}
