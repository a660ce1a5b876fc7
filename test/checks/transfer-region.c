// RUN: %expect transfer-region %s

#include "Inputs/common.h"

static cl_mem imageOf(size_t W, size_t H) {
  return clCreateImage2D(Context, CL_MEM_READ_WRITE, &Format, W, H, 0, NULL, NULL);
}

// Faults.

void depthLeftOut(cl_mem I, size_t W, size_t H, void *P) {
  size_t R[3] = {W, H};
  clEnqueueReadImage(Queue, I, CL_TRUE, Origin, R, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 2 of 'R' is 0, which is an error{{.*}}[opencl-transfer-region]
}

void twoEntries(cl_mem I, void *P) {
  size_t O[] = {0, 0};
  clEnqueueReadImage(Queue, I, CL_TRUE, O, Region, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'O' holds only 2 of the 3 entries that clEnqueueReadImage reads{{.*}}[opencl-transfer-region]
}

void narrowEntries(cl_mem I, void *P) {
  int R[3] = {8, 8, 1};
  clEnqueueReadImage(Queue, I, CL_TRUE, Origin, (size_t *)R, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'R' has elements of 4 bytes, but clEnqueueReadImage reads them as size_t{{.*}}[opencl-transfer-region]
}

void unsetEntry(cl_mem I, void *P) {
  size_t O[3];
  O[0] = O[1] = 0;
  clEnqueueWriteImage(Queue, I, CL_TRUE, O, Region, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 2 of 'O' has never been set{{.*}}[opencl-transfer-region]
}

void widthInBytes(size_t W, size_t H, void *P) {
  size_t R[3] = {W * sizeof(int), H, 1};
  clEnqueueReadImage(Queue, imageOf(W, H), CL_TRUE, Origin, R, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the region ends past the image_width of the image{{.*}}[opencl-transfer-region]
}

void shiftedWhole(size_t W, size_t H, void *P) {
  size_t O[3] = {0, 1, 0}, R[3] = {W, H, 1};
  clEnqueueReadImage(Queue, imageOf(W, H), CL_TRUE, O, R, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the region ends past the image_height of the image{{.*}}[opencl-transfer-region]
}

void channelsAsDepth(void *P) {
  size_t R[3] = {8, 8, 4};
  clEnqueueReadImage(Queue, imageOf(8, 8), CL_TRUE, Origin, R, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the image is an image2d_t, so entry 2 of the origin must be 0, and that of the region 1{{.*}}[opencl-transfer-region]
}

void pitchInPixels(size_t W, size_t H, void *P) {
  size_t R[3] = {W, H, 1};
  clEnqueueReadImage(Queue, imageOf(W, H), CL_TRUE, Origin, R, W, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a row pitch is less than the bytes of one row{{.*}}[opencl-transfer-region]
}

void sliceOfFlatImage(void *P) {
  clEnqueueReadImage(Queue, imageOf(8, 8), CL_TRUE, Origin, Region, 32, 256, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: an image2d_t has no slices, so the slice pitch must be 0{{.*}}[opencl-transfer-region]
}

void rectanglePitchInElements(cl_mem B, size_t W, float *P) {
  size_t R[3] = {W * sizeof(float), 8, 1};
  clEnqueueReadBufferRect(Queue, B, CL_TRUE, Origin, Origin, R, W, 0, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a row pitch is less than the bytes of one row{{.*}}[opencl-transfer-region]
}

void shortSlice(cl_mem B, void *P) {
  clEnqueueReadBufferRect(Queue, B, CL_TRUE, Origin, Origin, Region, 16, 64, 0, 0, P,
                          0, NULL, NULL);
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: a slice pitch is less than the rows of one slice{{.*}}[opencl-transfer-region]
}

void shiftInPlace(cl_mem B) {
  clEnqueueCopyBuffer(Queue, B, B, 4, 0, Size - 4, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is copied onto a part of itself that it overlaps, which is an error{{.*}}[opencl-transfer-region]
}

void copyOntoItself(cl_mem B, size_t N) {
  clEnqueueCopyBuffer(Queue, B, B, 0, 0, N, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is copied onto a part of itself that it overlaps, which is an error{{.*}}[opencl-transfer-region]
}

void overlappingParts(cl_mem B) {
  cl_buffer_region First = {0, 512}, Second = {256, 512};
  cl_mem X = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &First, NULL);
  cl_mem Y = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Second, NULL);
  clEnqueueCopyBuffer(Queue, X, Y, 0, 0, 512, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'X' is copied onto a part of itself that it overlaps, which is an error{{.*}}[opencl-transfer-region]
}

void scroll(cl_mem I) {
  size_t From[3] = {0, 1, 0};
  clEnqueueCopyImage(Queue, I, I, From, Origin, Region, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'I' is copied onto a part of itself that it overlaps, which is an error{{.*}}[opencl-transfer-region]
}

void sharedMemory(char *P) {
  clEnqueueSVMMemcpy(Queue, CL_TRUE, P, P + 4, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source and the destination of clEnqueueSVMMemcpy overlap, which is an error{{.*}}[opencl-transfer-region]
}

void converts(void) {
  cl_image_format F = {CL_R, CL_FLOAT};
  cl_mem To = clCreateImage(Context, CL_MEM_READ_WRITE, &F, &Shape, NULL, NULL), From = imageOf(8,
                            8);
  clEnqueueCopyImage(Queue, From, To, Origin, Origin, Region, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'From' and 'To' have different formats, and a copy does not convert{{.*}}[opencl-transfer-region]
}

void symbolicSliceOfFlatImage(size_t W, size_t H, void *P) {
  size_t R[3] = {W, H, 1};
  clEnqueueReadImage(Queue, imageOf(W, H), CL_TRUE, Origin, R, W * 4, W * H * 4, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: an image2d_t has no slices, so the slice pitch must be 0{{.*}}[opencl-transfer-region]
}

// Legal look-alikes.

void tiles(size_t W, size_t H, int *P) {
  cl_mem I = imageOf(W, H);
  for (size_t Y = 0; Y < H; Y += 16)
    for (size_t X = 0; X < W; X += 16) {
      size_t O[3] = {X, Y, 0}, R[3] = {W - X < 16 ? W - X : 16, H - Y < 16 ? H - Y : 16, 1};
      MUST(clEnqueueReadImage(Queue, I, CL_TRUE, O, R, W * 4, 0, P + Y * W + X, 0, NULL, NULL));
    }
}

void interior(size_t W, size_t H, void *P) {
  size_t O[3] = {1, 1, 0}, R[3] = {W - 2, H - 2, 1};
  clEnqueueReadImage(Queue, imageOf(W, H), CL_TRUE, O, R, (W - 2) * 4, 0, P, 0, NULL, NULL);
}

struct Extent {
  size_t X, Y, Z;
};
void structAsRegion(cl_mem I, void *P) {
  struct Extent R = {8, 8, 1};
  clEnqueueReadImage(Queue, I, CL_TRUE, Origin, &R.X, 0, 0, P, 0, NULL, NULL);
}

void filledInLoops(cl_mem I, const size_t *Sides, int Rank, void *P) {
  size_t R[3];
  int D = 0;
  for (; D < Rank; ++D)
    R[D] = Sides[D];
  for (; D < 3; ++D)
    R[D] = 1;
  clEnqueueReadImage(Queue, I, CL_TRUE, Origin, R, 0, 0, P, 0, NULL, NULL);
}

void mipLevel(void *P) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D, 16, 16, .num_mip_levels = 2};
  cl_mem I = clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &D, NULL, NULL);
  size_t O[3] = {0, 0, 1};
  clEnqueueReadImage(Queue, I, CL_TRUE, O, Region, 0, 0, P, 0, NULL, NULL);
}

void arrayOfLines(void *P) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE1D_ARRAY, 8, .image_array_size = 8};
  cl_mem I = clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &D, NULL, NULL);
  clEnqueueReadImage(Queue, I, CL_TRUE, Origin, Region, 32, 32, P, 0, NULL, NULL);
}

void halves(cl_mem B, char *P, size_t N) {
  clEnqueueCopyBuffer(Queue, B, B, 0, N, N, 0, NULL, NULL);
  clEnqueueSVMMemcpy(Queue, CL_TRUE, P, P + N, N, 0, NULL, NULL);
}

void doubling(cl_mem B, size_t Total) {
  for (size_t Done = 4; Done < Total; Done *= 2)
    clEnqueueCopyBuffer(Queue, B, B, 0, Done, Done < Total - Done ? Done : Total - Done,
                        0, NULL, NULL);
}

void periodicBorder(cl_mem B, size_t W, size_t H) {
  size_t From[3] = {(W - 2) * 4, 0, 0}, R[3] = {4, H, 1};
  clEnqueueCopyBufferRect(Queue, B, B, From, Origin, R, W * 4, 0, W * 4, 0, 0, NULL, NULL);
}

void moveSlot(cl_mem B, size_t From, size_t To, size_t Bytes) {
  clEnqueueCopyBuffer(Queue, B, B, From * Bytes, To * Bytes, Bytes, 0, NULL, NULL);
}

static void assign(cl_mem To, cl_mem From) {
  if (To != From)
    clEnqueueCopyBuffer(Queue, From, To, 0, 0, Size, 0, NULL, NULL);
}
void guardedSelfCopy(cl_mem B) { assign(B, B); }

void resultOfPingPong(cl_mem A, cl_mem B, int Steps) {
  cl_mem In = A, Out = B;
  for (int I = 0; I < Steps; ++I) {
    cl_mem Old = In;
    In = Out;
    Out = Old;
  }
  if (Steps % 2)
    clEnqueueCopyBuffer(Queue, In, A, 0, 0, Size, 0, NULL, NULL);
}

void sameFormat(void) {
  clEnqueueCopyImage(Queue, imageOf(8, 8), imageOf(16, 16), Origin, Origin, Region, 0, NULL, NULL);
}

void sliceFromCaller(size_t Slice, void *P) {
  clEnqueueReadImage(Queue, imageOf(8, 8), CL_TRUE, Origin, Region, 32, Slice, P, 0, NULL, NULL);
}

void planeHasSidesOfItsImage(cl_mem Planar, void *P) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D, .mem_object = Planar};
  cl_mem Plane = clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &D, NULL, NULL);
  clEnqueueReadImage(Queue, Plane, CL_TRUE, Origin, Region, 0, 0, P, 0, NULL, NULL);
}
