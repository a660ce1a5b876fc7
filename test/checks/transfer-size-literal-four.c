// RUN: %expect transfer-size %s
// A literal 4 is the bytes of one int, and only happens to be the array's length too.

#include "Inputs/common.h"

void firstElement(void) {
  int Four[4];
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, sizeof Four, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, 4, Four, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, sizeof(int), Four, 0, NULL, NULL);
}
