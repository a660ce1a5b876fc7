// RUN: %expect kernel-bounds %s

#include "Inputs/launches.h"

// Faults.

void constants(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, 100 * sizeof(int));
  RUN(K, 1, NULL, SIZES(128), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'; make it larger, or test the index in the kernel{{.*}}[opencl-kernel-bounds]
}

void elementsForBytes(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I < N) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N);
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'; it has one byte for each element, so count bytes in its size, and elements in the launch{{.*}}[opencl-kernel-bounds]
}

void noTest(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'; the global size is rounded up, so test the index in the kernel{{.*}}[opencl-kernel-bounds]
}

void offByOne(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I <= N) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void lateReturn(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I > N) return;"
      "  A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void testsTheWrongNumber(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I < get_global_size(0)) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void passesBytesAsCount(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I < N) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  int Bytes = N * sizeof(int);
  SET(K, 1, Bytes);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void launchesBytes(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N * sizeof(int)), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void offsetOnTop(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, SIZES(16), SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void nextElement(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I < N) A[I] = A[I + 1];"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' reads past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void previousElement(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  A[I] = A[I - 1];"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' reads before the start of 'Data'; test the index in the kernel{{.*}}[opencl-kernel-bounds]
}

void clampsToCount(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  A[I] = A[clamp(I + 1, 0, N)];"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' reads past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void testsOneAxis(int W, int H) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int W, int H) {"
      "  int X = get_global_id(0), Y = get_global_id(1);"
      "  if (X < W) A[Y * W + X] = 0;"
      "}");
  BUFFER(K, 0, Data, sizeof(int) * W * H);
  SET(K, 1, W);
  SET(K, 2, H);
  RUN(K, 2, NULL, SIZES(roundUp(W, 16), roundUp(H, 16)), SIZES(16, 16));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void andForOr(int W, int H) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int W, int H) {"
      "  int X = get_global_id(0), Y = get_global_id(1);"
      "  if (X >= W && Y >= H) return;"
      "  A[Y * W + X] = 0;"
      "}");
  BUFFER(K, 0, Data, sizeof(int) * W * H);
  SET(K, 1, W);
  SET(K, 2, H);
  RUN(K, 2, NULL, SIZES(roundUp(W, 16), roundUp(H, 16)), SIZES(16, 16));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void swappedAxes(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int W, int H) {"
      "  int X = get_global_id(0), Y = get_global_id(1);"
      "  A[Y * W + X] = 0;"
      "}");
  int W = 640, H = 480;
  BUFFER(K, 0, Data, sizeof(int) * W * H);
  SET(K, 1, W);
  SET(K, 2, H);
  RUN(K, 2, NULL, SIZES(H, W), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void stencilWithNoBorder(int W, int H) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int W, int H) {"
      "  int X = get_global_id(0), Y = get_global_id(1);"
      "  A[Y * W + X] = A[(Y + 1) * W + X];"
      "}");
  BUFFER(K, 0, Data, sizeof(int) * W * H);
  SET(K, 1, W);
  SET(K, 2, H);
  RUN(K, 2, NULL, SIZES(W, H), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' reads past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void inclusiveLoop(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  for (int I = 0; I <= N; ++I) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(1), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void fourEach(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  for (int J = 0; J < 4; ++J) A[get_global_id(0) * 4 + J] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void inHelper(int N) {
  cl_kernel K = kernelOf(
      "void clear(global int *P, int I) { P[I] = 0; }"
      "kernel void k(global int *A, int N) {"
      "  clear(A + 1, get_global_id(0));"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void vectors(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int4 *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void threeLanesTakeFour(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global float3 *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * 3 * sizeof(float));
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void vectorStore(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  vstore4((int4)0, get_global_id(0), A);"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void atomicCounter(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  atomic_inc(&A[get_global_id(0) % 256]);"
      "}");
  BUFFER(K, 0, Data, 255 * sizeof(int));
  RUN(K, 1, NULL, SIZES(4096), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void localInElements(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, local int *Tile) {"
      "  Tile[get_local_id(0)] = A[get_global_id(0)];"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  clSetKernelArg(K, 1, 64, NULL);
  RUN(K, 1, NULL, SIZES(N), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of the local memory 'Tile'; it has one byte for each element, so count bytes in its size, and elements in the launch{{.*}}[opencl-kernel-bounds]
}

void localWithNoHalo(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, local int *Tile) {"
      "  Tile[get_local_id(0) + 2] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  clSetKernelArg(K, 1, 64 * sizeof(int), NULL);
  RUN(K, 1, NULL, SIZES(N), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of the local memory 'Tile'{{.*}}[opencl-kernel-bounds]
}

void groupsRoundedDown(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  if (get_local_id(0) == 0) A[get_group_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N / 64 * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void lengthFromOption(void) {
  cl_kernel K = kernelWith("-DLENGTH=128",
      "kernel void k(global int *A) {"
      "  for (int I = 0; I < LENGTH; ++I) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, 64 * sizeof(int));
  RUN(K, 1, NULL, SIZES(1), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void sharedMemory(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  int *Block = clSVMAlloc(Context, CL_MEM_READ_WRITE, N * sizeof(int), 0);
  clSetKernelArgSVMPointer(K, 0, Block + 1);
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Block'{{.*}}[opencl-kernel-bounds]
}

void subBuffer(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  cl_mem Whole = clCreateBuffer(Context, 0, 4096, NULL, NULL);
  cl_buffer_region Range = {1024, 1024};
  cl_mem Part = clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Range, NULL);
  SET(K, 0, Part);
  RUN(K, 1, NULL, SIZES(1024), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Part'{{.*}}[opencl-kernel-bounds]
}

void paddedRecords(void) {
  cl_kernel K = kernelOf("typedef struct { float4 At; float Mass; } Body;"
                         "kernel void k(global Body *A) { A[get_global_id(0)].Mass = 0; }");
  BUFFER(K, 0, Data, 100 * 5 * sizeof(float));
  RUN(K, 1, NULL, SIZES(100), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void stridesOverBytes(void) {
  cl_kernel K = kernelOf("kernel void k(global int *A, int N) {"
                         "  for (int I = get_global_id(0); I < N; I += get_global_size(0))"
                         "    A[I] = 0; }");
  int Bytes = 1000 * sizeof(int);
  BUFFER(K, 0, Data, Bytes);
  SET(K, 1, Bytes);
  RUN(K, 1, NULL, SIZES(256), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void showsExample(size_t N) {
  cl_kernel K = kernelOf("kernel void k(global int *A) { A[get_global_id(0)] = 0; }");
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
  // CHECK: note: for example, with a global size of 320, work-item 319 writes at byte 1276, and there are 1028
}

void stridesOneTooFar(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  for (int I = get_global_id(0); I <= 1000; I += get_global_size(0)) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, 1000 * sizeof(int));
  RUN(K, 1, NULL, SIZES(256), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

// Legal look-alikes.

void exact(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void tested(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I < N) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void returnsEarly(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I >= N) return;"
      "  A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void takesTheLeast(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  A[min(I, N - 1)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void clamps(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  A[I] = A[clamp(I - 1, 0, N - 1)] + A[clamp(I + 1, 0, N - 1)];"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void wraps(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  A[I] = A[(I + 1) % N] + A[(I + N - 1) % N];"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void masks(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  uint I = get_global_id(0);"
      "  A[I] = A[(I - 1) & 255];"
      "}");
  BUFFER(K, 0, Data, 256 * sizeof(int));
  RUN(K, 1, NULL, SIZES(256), NULL);
}

void wrapsUnsigned(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  uint I = get_global_id(0);"
      "  A[I] = A[(I - 1) % 256];"
      "}");
  BUFFER(K, 0, Data, 256 * sizeof(int));
  RUN(K, 1, NULL, SIZES(256), NULL);
}

void wrapsBySize(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  int I = get_global_id(0);"
      "  A[I] = A[(I - 1) % get_global_size(0)];"
      "}");
  BUFFER(K, 0, Data, 256 * sizeof(int));
  RUN(K, 1, NULL, SIZES(256), NULL);
}

void testsUnsigned(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if ((uint)(I - 1) < (uint)N) A[I - 1] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void unsignedUnderflowTested(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  uint I = get_global_id(0) - 1;"
      "  if (I >= N) return;"
      "  A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void comparesWithAllOnes(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  uint I = get_global_id(0) - 1;"
      "  if (I != 0xFFFFFFFF) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void halvesNegative(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  int J = (I - 1) >> 1;"
      "  if (J >= 0) A[I - 1] = A[J];"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void chooses(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  A[I] = (I > 0 ? A[I - 1] : 0) + (I + 1 < N ? A[I + 1] : 0);"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void mirrors(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  int J = I + 1;"
      "  if (J >= N) J = 2 * N - J - 1;"
      "  A[I] = A[J];"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void keepsTestInFlag(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  bool Inside = I < N;"
      "  if (Inside) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void testsInHelper(int N) {
  cl_kernel K = kernelOf(
      "bool outside(int I, int N) { return I < 0 || I >= N; }"
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (outside(I, N)) return;"
      "  A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void testsByPointer(int N) {
  cl_kernel K = kernelOf(
      "void limit(int *I, int N) { if (*I >= N) *I = N - 1; }"
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  limit(&I, N);"
      "  A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void testsByData(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  if (I < A[0]) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void testsVector(int W, int H) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int W, int H) {"
      "  int2 P = (int2)(get_global_id(0), get_global_id(1));"
      "  if (any(P >= (int2)(W, H))) return;"
      "  A[get_global_id(1) * W + get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, sizeof(int) * W * H);
  SET(K, 1, W);
  SET(K, 2, H);
  RUN(K, 2, NULL, SIZES(roundUp(W, 16), roundUp(H, 16)), SIZES(16, 16));
}

void testsBothAxes(int W, int H) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int W, int H) {"
      "  int X = get_global_id(0), Y = get_global_id(1);"
      "  if (X >= W || Y >= H) return;"
      "  A[mad24(Y, W, X)] = 0;"
      "}");
  BUFFER(K, 0, Data, sizeof(int) * W * H);
  SET(K, 1, W);
  SET(K, 2, H);
  RUN(K, 2, NULL, SIZES(roundUp(W, 16), roundUp(H, 16)), SIZES(16, 16));
}

void interior(int W, int H) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int W, int H) {"
      "  int X = get_global_id(0), Y = get_global_id(1);"
      "  A[Y * W + X] = A[(Y - 1) * W + X - 1] + A[(Y + 1) * W + X + 1];"
      "}");
  BUFFER(K, 0, Data, sizeof(int) * W * H);
  SET(K, 1, W);
  SET(K, 2, H);
  RUN(K, 2, SIZES(1, 1), SIZES(W - 2, H - 2), NULL);
}

void window(int W, int H) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int W, int H) {"
      "  int X = get_global_id(0), Y = get_global_id(1);"
      "  for (int V = -1; V <= 1; ++V)"
      "    for (int U = -1; U <= 1; ++U) {"
      "      if (X + U < 0 || X + U >= W || Y + V < 0 || Y + V >= H) continue;"
      "      A[(Y + V) * W + X + U] = 0;"
      "    }"
      "}");
  BUFFER(K, 0, Data, sizeof(int) * W * H);
  SET(K, 1, W);
  SET(K, 2, H);
  RUN(K, 2, NULL, SIZES(roundUp(W, 16), roundUp(H, 16)), SIZES(16, 16));
}

void offsetTakenOff(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0) - get_global_offset(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, SIZES(16), SIZES(N), NULL);
}

void strides(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  for (int I = get_global_id(0); I < N; I += get_global_size(0)) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(4096), NULL);
}

void countsDown(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  for (int I = N - 1; I >= 0; --I) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(1), NULL);
}

void countsDownUnsigned(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  for (uint I = N - 1; I < N; --I) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(1), NULL);
}

void breaks(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  for (int J = 0; J < 4; ++J) {"
      "    int I = get_global_id(0) * 4 + J;"
      "    if (I >= N) break;"
      "    A[I] = 0;"
      "  }"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void shrinkingLimit(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  for (int I = 0; I < N; ++I) { A[I] = 0; --N; }"
      "}");
  int N = 100;
  BUFFER(K, 0, Data, 50 * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(1), NULL);
}

void walksPointer(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A += get_global_id(0) * 2;"
      "  *A++ = 0;"
      "  *A = 0;"
      "}");
  BUFFER(K, 0, Data, 2 * N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void paddedBuffer(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, roundUp(N, 256) * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void quarterOfVectors(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int4 *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(N / 4), NULL);
}

void packedTriples(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  vstore3((int3)0, get_global_id(0), A);"
      "}");
  BUFFER(K, 0, Data, 3 * N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void vectorsWithTail(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0) * 4;"
      "  if (I + 3 < N) vstore4((int4)0, 0, A + I);"
      "  else for (; I < N; ++I) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES((N + 3) / 4), NULL);
}

void reduces(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, local int *Tile) {"
      "  int L = get_local_id(0);"
      "  Tile[L] = A[get_global_id(0)];"
      "  for (int S = get_local_size(0) / 2; S > 0; S >>= 1) {"
      "    barrier(CLK_LOCAL_MEM_FENCE);"
      "    if (L < S) Tile[L] += Tile[L + S];"
      "  }"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  clSetKernelArg(K, 1, 64 * sizeof(int), NULL);
  RUN(K, 1, NULL, SIZES(N), SIZES(64));
}

void onePerGroup(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  if (get_local_id(0) == 0) A[get_group_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, (N + 63) / 64 * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void testBehindOption(int N) {
  cl_kernel K = kernelWith(AnyOptions,
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  #ifdef CHECKED"
      "  if (I >= N) return;"
      "  #endif"
      "  A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void defaultLength(void) {
  cl_kernel K = kernelWith(AnyOptions,
      "#ifndef LENGTH\n"
      "#define LENGTH 128\n"
      "#endif\n"
      "kernel void k(global int *A) {\n"
      "  for (int I = 0; I < LENGTH; ++I) A[I] = 0;\n"
      "}\n");
  BUFFER(K, 0, Data, 64 * sizeof(int));
  RUN(K, 1, NULL, SIZES(1), NULL);
}

void typeByDevice(int N) {
  cl_kernel K = kernelOf(
      "#ifdef cl_khr_fp64\n"
      "typedef double real;\n"
      "#else\n"
      "typedef float real;\n"
      "#endif\n"
      "kernel void k(global real *A) {\n"
      "  A[get_global_id(0)] = 0;\n"
      "}\n");
  extern int Wide;
  BUFFER(K, 0, Data, N * (Wide ? 8 : 4));
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void sizesApart(int N, size_t Bytes) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, Bytes);
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void switchedOff(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int Shifts) {"
      "  int I = get_global_id(0);"
      "  if (Shifts) A[I + 1] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  int Shifts = 0;
  SET(K, 1, Shifts);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void middleOfSharedMemory(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  int I = get_global_id(0);"
      "  A[I] = A[I - 1];"
      "}");
  int *Block = clSVMAlloc(Context, CL_MEM_READ_WRITE, (N + 1) * sizeof(int), 0);
  clSetKernelArgSVMPointer(K, 0, Block + 1);
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void subBufferFits(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  cl_mem Whole = clCreateBuffer(Context, 0, 4096, NULL, NULL);
  cl_buffer_region Range = {1024, 1024};
  cl_mem Part = clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Range, NULL);
  SET(K, 0, Part);
  RUN(K, 1, NULL, SIZES(256), NULL);
}

void inChunks(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  for (size_t At = 0; At < N; At += 1024)
    RUN(K, 1, &At, SIZES(N - At < 1024 ? N - At : 1024), NULL);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void bodyAndTail(int N) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, int N) {"
      "  A[get_global_id(0)] = 0;"
      "}");
  BUFFER(K, 0, Data, N * sizeof(int));
  RUN(K, 1, NULL, SIZES(N - N % 64), SIZES(64));
  RUN(K, 1, SIZES(N - N % 64), SIZES(N % 64), NULL);
}

void narrowArgument(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A, uchar N) {"
      "  A[N] = 0;"
      "}");
  BUFFER(K, 0, Data, 256 * sizeof(int));
  cl_char Last = -1;
  SET(K, 1, Last);
  RUN(K, 1, NULL, SIZES(1), NULL);
}

void picksKernelByRemainder(int N) {
  cl_kernel K = N % 64 ? kernelOf("kernel void k(global int *A, int N) {"
                                  "  if (get_global_id(0) < N) A[get_global_id(0)] = 0; }")
                       : kernelOf("kernel void k(global int *A, int N) {"
                                  "  A[get_global_id(0)] = 0; }");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void tellsKernelOfRemainder(int N) {
  cl_kernel K = kernelOf("kernel void k(global int *A, int N, int Even) {"
                         "  if (Even || get_global_id(0) < N) A[get_global_id(0)] = 0; }");
  int Even = N % 64 == 0;
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  SET(K, 2, Even);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void shrinksEachPass(void) {
  cl_kernel K = kernelOf("kernel void k(global int *A, int N) {"
                         "  A[get_global_id(0)] += A[get_global_id(0) + N]; }");
  BUFFER(K, 0, Data, 1024 * sizeof(int));
  for (int N = 512; N > 0; N /= 2) {
    SET(K, 1, N);
    RUN(K, 1, NULL, SIZES(N), NULL);
  }
}

void testsOnlyIfNeeded(int N) {
  cl_kernel K = kernelWith(N % 64 ? "-DCHECKED" : "", "kernel void k(global int *A, int N) {\n"
                                                      "#ifdef CHECKED\n"
                                                      "  if (get_global_id(0) >= N) return;\n"
                                                      "#endif\n"
                                                      "  A[get_global_id(0)] = 0; }");
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void wrapsAroundUnsigned(void) {
  cl_kernel K = kernelOf("kernel void k(global int *A, uint N) {"
                         "  uint I = get_global_id(0); A[I] = A[min(I - 1, N - 1)]; }");
  cl_uint N = 100;
  BUFFER(K, 0, Data, N * sizeof(int));
  SET(K, 1, N);
  RUN(K, 1, NULL, SIZES(N), NULL);
}

void negativeStepAsUnsigned(void) {
  cl_kernel K = kernelOf("kernel void k(global int *A, int Step) {"
                         "  int I = get_global_id(0); A[I] = A[I + Step]; }");
  cl_uint Step = -1;
  BUFFER(K, 0, Data, 100 * sizeof(int));
  SET(K, 1, Step);
  RUN(K, 1, SIZES(1), SIZES(99), NULL);
}

void allOnesMeansNone(void) {
  cl_kernel K = kernelOf("kernel void k(global int *A, uint Slot) { if (Slot != -1) A[Slot] = 0; }");
  cl_uint None = CL_UINT_MAX;
  BUFFER(K, 0, Data, 100 * sizeof(int));
  SET(K, 1, None);
  RUN(K, 1, NULL, SIZES(1), NULL);
}

void growsWhenNeeded(size_t N) {
  cl_kernel K = kernelOf("kernel void k(global int *A) { A[get_global_id(0)] = 0; }");
  size_t Capacity = 64;
  while (Capacity < N)
    Capacity *= 2;
  BUFFER(K, 0, Data, Capacity * sizeof(int));
  RUN(K, 1, NULL, SIZES(roundUp(N, 64)), SIZES(64));
}

void partialLastGroup(void) {
  cl_kernel K = kernelWith("-cl-std=CL2.0",
                           "kernel void k(global int *A) { A[get_global_id(0)] = 0; }");
  BUFFER(K, 0, Data, 100 * sizeof(int));
  RUN(K, 1, NULL, SIZES(100), SIZES(64));
}

void partialGroupById(void) {
  cl_kernel K = kernelWith("-cl-std=CL2.0", "kernel void k(global int *A) {"
                                            "  A[get_group_id(0) * 64 + get_local_id(0)] = 0; }");
  BUFFER(K, 0, Data, 100 * sizeof(int));
  RUN(K, 1, NULL, SIZES(100), SIZES(64));
}

void stridesToTheEnd(void) {
  cl_kernel K = kernelOf(
      "kernel void k(global int *A) {"
      "  for (int I = get_global_id(0); I < 1000; I += get_global_size(0)) A[I] = 0;"
      "}");
  BUFFER(K, 0, Data, 1000 * sizeof(int));
  RUN(K, 1, NULL, SIZES(256), NULL);
}
