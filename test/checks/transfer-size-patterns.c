// RUN: %expect transfer-size %s

#include "Inputs/common.h"

// Faults.

void threeFloats(cl_mem B) {
  float Colour[3] = {0};
  clEnqueueFillBuffer(Queue, B, Colour, sizeof Colour, 0, 240, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the pattern has 12 bytes, which is an error{{.*}}[opencl-transfer-size]
}

void wholeBufferAsPattern(cl_mem B, const int *Data) {
  clEnqueueFillBuffer(Queue, B, Data, Size, 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the pattern has 256 bytes, which is an error{{.*}}[opencl-transfer-size]
}

void narrowPattern(cl_mem B) {
  int Zero = 0;
  clEnqueueFillBuffer(Queue, B, &Zero, sizeof(double), 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the pattern's size is 8, but 'Zero' has only 4 bytes{{.*}}[opencl-transfer-size]
}

void unevenFill(cl_mem B, void *Shared) {
  int Zero = 0;
  clEnqueueFillBuffer(Queue, B, &Zero, sizeof Zero, 1, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the offset is no multiple of the pattern's 4 bytes, which is an error{{.*}}[opencl-transfer-size]
  clEnqueueSVMMemFill(Queue, Shared, &Zero, sizeof Zero, 10, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is no multiple of the pattern's 4 bytes, which is an error{{.*}}[opencl-transfer-size]
}

// Legal look-alikes.

void patterns(cl_mem B, const void *Any, size_t Width, size_t N) {
  cl_float3 Colour = {{0}};
  char Zero = 0;
  clEnqueueFillBuffer(Queue, B, &Colour, sizeof Colour, 16, N * sizeof Colour, 0, NULL, NULL);
  clEnqueueFillBuffer(Queue, B, &Zero, 1, 3, 7, 0, NULL, NULL);
  clEnqueueFillBuffer(Queue, B, Any, Width, 0, N * Width, 0, NULL, NULL);
}

static void clear(cl_mem B, size_t Bytes) {
  cl_ulong Zero = 0;
  clEnqueueFillBuffer(Queue, B, &Zero, Bytes % 8 ? 1 : 8, 0, Bytes, 0, NULL, NULL);
}
void widestThatDivides(cl_mem B) {
  clear(B, 10);
  clear(B, 16);
}

void patternOfEitherPrecision(cl_mem B, int Double) {
  float F = 0;
  double D = 0;
  clEnqueueFillBuffer(Queue, B, Double ? (void *)&D : &F, Double ? sizeof D : sizeof F, 0, Size,
                      0, NULL, NULL);
}

void firstOfFourRows(size_t N) {
  int Zero = 0;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, 4 * N * sizeof(int), NULL, NULL);
  clEnqueueFillBuffer(Queue, B, &Zero, sizeof Zero, 0, N * sizeof(int), 0, NULL, NULL);
}

void oneOfFourPlanes(size_t Bytes) {
  int Zero = 0;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, 4 * Bytes, NULL, NULL);
  clEnqueueFillBuffer(Queue, B, &Zero, sizeof Zero, 0, Bytes, 0, NULL, NULL);
}
