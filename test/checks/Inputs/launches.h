// Shorthands for the tests in which the sizes of buffers and launches matter.
#pragma once

#include "kernels.h"

/// Gives the kernel a new buffer.
#define BUFFER(K, Index, Name, Bytes)                                                              \
  cl_mem Name = clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes, NULL, NULL);                     \
  SET(K, Index, Name)

#define SIZES(...) ((const size_t[]){__VA_ARGS__})
#define RUN(K, Dimensions, Offset, Items, Group)                                                   \
  clEnqueueNDRangeKernel(Queue, K, Dimensions, Offset, Items, Group, 0, NULL, NULL)

static inline size_t roundUp(size_t N, size_t Step) { return (N + Step - 1) / Step * Step; }
