// RUN: %expect transfer-size %s

#include "Inputs/common.h"

static const cl_image_format Rgba = {CL_RGBA, CL_UNORM_INT8};

// Faults.

void pastTheBuffer(void *P) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, 64, NULL, NULL);
  size_t O[3] = {0, 1, 0};
  clEnqueueReadBufferRect(Queue, B, CL_TRUE, O, Origin, Region, 8, 0, 8, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBufferRect reaches to byte 72 of 'B', which has 64 bytes{{.*}}[opencl-transfer-size]
}

void heightInBytes(size_t W, size_t H, void *P) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, W * H * 4, NULL, NULL);
  size_t R[3] = {W * 4, H * 4, 1};
  clEnqueueWriteBufferRect(Queue, B, CL_TRUE, Origin, Origin, R, 0, 0, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueWriteBufferRect reaches past the end of 'B', which has fewer bytes{{.*}}[opencl-transfer-size]
}

void hostPitchOfTheBuffer(cl_mem B) {
  char Tile[64];
  clEnqueueReadBufferRect(Queue, B, CL_TRUE, Origin, Origin, Region, 32, 0, 32, 0, Tile,
                          0, NULL, NULL);
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: clEnqueueReadBufferRect writes 232 bytes, but 'Tile' has 64 bytes{{.*}}[opencl-transfer-size]
}

void bufferOfPixels(size_t W, size_t H) {
  cl_mem I = clCreateImage2D(Context, CL_MEM_READ_WRITE, &Rgba, W, H, 0, NULL, NULL);
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, W * H, NULL, NULL);
  size_t R[3] = {W, H, 1};
  clEnqueueCopyImageToBuffer(Queue, I, B, Origin, R, 0, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueCopyImageToBuffer reaches past the end of 'B', which has fewer bytes{{.*}}[opencl-transfer-size]
  clEnqueueCopyBufferToImage(Queue, B, I, 0, Origin, R, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueCopyBufferToImage reaches past the end of 'B', which has fewer bytes{{.*}}[opencl-transfer-size]
}

void threeChannelsOnTheHost(int W, int H) {
  void *P = malloc(W * H * 3);
  clCreateImage2D(Context, CL_MEM_COPY_HOST_PTR, &Rgba, W, H, 0, P, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateImage2D takes more bytes than 'P' has{{.*}}[opencl-transfer-size]
}

void paddedRows(void) {
  int Pixels[Count];
  cl_mem I = clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, NULL);
  clEnqueueReadImage(Queue, I, CL_TRUE, Origin, Region, 64, 0, Pixels, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadImage writes 480 bytes, but 'Pixels' has 256 bytes{{.*}}[opencl-transfer-size]
}

// Legal look-alikes.

void lastRowIsNotPadded(cl_mem B) {
  char Tile[7 * 32 + 8];
  clEnqueueReadBufferRect(Queue, B, CL_TRUE, Origin, Origin, Region, 32, 0, 32, 0, Tile,
                          0, NULL, NULL);
}

void lastColumn(size_t W, size_t H) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, W * H * 4, NULL, NULL);
  float *Column = malloc(H * 4);
  size_t O[3] = {(W - 1) * 4, 0, 0}, R[3] = {4, H, 1};
  clEnqueueReadBufferRect(Queue, B, CL_TRUE, O, Origin, R, W * 4, 0, 4, 0, Column, 0, NULL, NULL);
}

void withHalo(size_t W, size_t H) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, (W + 2) * (H + 2) * 4, NULL, NULL);
  float *Inner = malloc(W * H * 4);
  size_t O[3] = {4, 1, 0}, R[3] = {W * 4, H, 1};
  clEnqueueWriteBufferRect(Queue, B, CL_TRUE, O, Origin, R, (W + 2) * 4, 0, 0, 0, Inner,
                           0, NULL, NULL);
}

void rowOfMatrix(cl_mem B) {
  char Matrix[8][8];
  clEnqueueReadBufferRect(Queue, B, CL_TRUE, Origin, Origin, Region, 0, 0, 0, 0, Matrix[0],
                          0, NULL, NULL);
}

void planes(size_t W, size_t H) {
  cl_mem I = clCreateImage2D(Context, CL_MEM_READ_WRITE, &Rgba, W, H, 0, NULL, NULL);
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, 3 * W * H * 4, NULL, NULL);
  size_t R[3] = {W, H, 1};
  for (int Plane = 0; Plane < 3; ++Plane)
    clEnqueueCopyImageToBuffer(Queue, I, B, Origin, R, Plane * W * H * 4, 0, NULL, NULL);
}
