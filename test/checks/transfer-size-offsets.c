// RUN: %expect transfer-size %s

#include "Inputs/common.h"

// Faults.

void tail(cl_mem B, float *Data, size_t N, size_t First) {
  clEnqueueReadBuffer(Queue, B, CL_TRUE, First, (N - First) * sizeof(float), Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the offset counts elements and the size bytes, but clEnqueueReadBuffer takes bytes for both{{.*}}[opencl-transfer-size]
}

void chunk(cl_mem B, float *Data, size_t First, size_t N) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, First, N * sizeof(float), Data + First, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the offset counts elements and the size bytes, but clEnqueueWriteBuffer takes bytes for both{{.*}}[opencl-transfer-size]
}

void chunksInLoop(cl_mem B, float *Data, size_t N, size_t Step) {
  for (size_t I = 0; I < N; I += Step)
    clEnqueueWriteBuffer(Queue, B, CL_TRUE, I, Step * sizeof(float), Data + I, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the offset counts elements and the size bytes, but clEnqueueWriteBuffer takes bytes for both{{.*}}[opencl-transfer-size]
}

cl_mem emptyPart(cl_mem B) {
  cl_buffer_region R = {Size, 0};
  return clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateSubBuffer is given a size of 0, which is an error{{.*}}[opencl-transfer-size]
}

void chunkOfShorts(cl_mem B, short *Data, size_t First, size_t N) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, First, N * sizeof(short), Data + First, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the offset counts elements and the size bytes, but clEnqueueWriteBuffer takes bytes for both{{.*}}[opencl-transfer-size]
}

// Legal look-alikes.

void scaled(cl_mem B, float *Data, size_t First, size_t N) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, First * 4, (N - First) * 4, Data + First, 0, NULL, NULL);
}

void offsetInBytes(cl_mem B, float *Data, size_t Offset, size_t N) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, Offset, N * 4, (char *)Data + Offset, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, Offset, N * 4, Data + Offset / 4, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, Offset, N * 4 - Offset, Data, 0, NULL, NULL);
}

void chromaAfterLuma(cl_mem B, char *Data, size_t Plane) {
  clEnqueueReadBuffer(Queue, B, CL_TRUE, Plane, 2 * Plane, Data + Plane, 0, NULL, NULL);
}

void floatsAfterFlags(cl_mem B, float *Data, size_t N) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, N, N * sizeof(float), Data, 0, NULL, NULL);
}

cl_mem wholePart(cl_mem B) {
  cl_buffer_region R = {0, Size};
  return clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, NULL);
}

void marginAtBothEnds(cl_mem B, char *Data, size_t N, size_t Margin) {
  clEnqueueReadBuffer(Queue, B, CL_TRUE, Margin, N * 4 - 2 * Margin, Data, 0, NULL, NULL);
}
