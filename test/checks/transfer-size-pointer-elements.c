// RUN: %expect transfer-size %s
// The elements are pointers, so sizeof(All) equals sizeof(*All) on every host.

#include "Inputs/common.h"

void arrayOfPointers(cl_mem B, void **All, size_t N) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, N * sizeof(All), All, 0, NULL, NULL);
}
