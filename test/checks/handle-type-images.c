// RUN: %expect handle-type %s

#include "Inputs/kernels.h"

static cl_mem image(void) {
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, NULL);
}

// Faults.

void imageAsBuffer(void *P) {
  cl_mem I = image();
  clEnqueueReadBuffer(Queue, I, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'I' is an image, but clEnqueueReadBuffer takes a buffer here{{.*}}[opencl-handle-type]
}

void *imageMappedAsBuffer(void) {
  cl_mem I = image();
  return clEnqueueMapBuffer(Queue, I, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'I' is an image, but clEnqueueMapBuffer takes a buffer here{{.*}}[opencl-handle-type]
}

void bufferAsImage(void *P) {
  cl_mem B = bufferOf(0);
  clEnqueueWriteImage(Queue, B, CL_TRUE, Origin, Region, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a buffer, but clEnqueueWriteImage takes an image here{{.*}}[opencl-handle-type]
}

void swapped(cl_mem Any) {
  cl_mem B = bufferOf(0);
  clEnqueueCopyImageToBuffer(Queue, B, Any, Origin, Region, 0, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a buffer, but clEnqueueCopyImageToBuffer takes an image here{{.*}}[opencl-handle-type]
}

static int isBuffer(cl_mem M) {
  cl_mem_object_type Type;
  clGetMemObjectInfo(M, CL_MEM_TYPE, sizeof Type, &Type, NULL);
  return Type == CL_MEM_OBJECT_BUFFER;
}
void typeTestedBackwards(void *P) {
  cl_mem I = image();
  if (!isBuffer(I))
    clEnqueueReadBuffer(Queue, I, CL_TRUE, 0, Size, P, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'I' is an image, but clEnqueueReadBuffer takes a buffer here{{.*}}[opencl-handle-type]
}

// Legal look-alikes.

void eachInItsPlace(size_t *Out) {
  cl_mem I = image(), B = bufferOf(0);
  clEnqueueCopyImageToBuffer(Queue, I, B, Origin, Region, 0, 0, NULL, NULL);
  clEnqueueCopyBufferToImage(Queue, B, I, 0, Origin, Region, 0, NULL, NULL);
  clEnqueueReadBufferRect(Queue, B, CL_TRUE, Origin, Origin, Region, 0, 0, 0, 0, Out,
                          0, NULL, NULL);
  clGetMemObjectInfo(I, CL_MEM_SIZE, sizeof *Out, Out, NULL);
  size_t Pitch;
  void *P = clEnqueueMapImage(Queue, I, CL_TRUE, CL_MAP_READ, Origin, Region, &Pitch, NULL,
                              0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, I, P, 0, NULL, NULL);
}

struct Settings {
  int UsesImages;
};
void prepare(struct Settings *);
void either(struct Settings *S, void *P) {
  cl_mem M = S->UsesImages ? image() : bufferOf(0);
  prepare(S);
  if (S->UsesImages)
    clEnqueueReadImage(Queue, M, CL_TRUE, Origin, Region, 0, 0, P, 0, NULL, NULL);
  else
    clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, P, 0, NULL, NULL);
}

static void readAny(cl_mem M, void *P) {
  if (isBuffer(M))
    clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  else
    clEnqueueReadImage(Queue, M, CL_TRUE, Origin, Region, 0, 0, P, 0, NULL, NULL);
}
void asksForType(const cl_image_desc *AnyShape, void *P) {
  readAny(bufferOf(0), P);
  readAny(image(), P);
  readAny(clCreateImage(Context, CL_MEM_READ_WRITE, &Format, AnyShape, NULL, NULL), P);
}
