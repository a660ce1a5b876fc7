// RUN: %expect leak %s
// Another function's result excuses an early return, which may be its failure, but not a store.

#include "Inputs/common.h"

int setting(const char *Name);

void replacedUnderSetting(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'B' is not released on every
  // path{{.*}}[opencl-leak]
  if (setting("large"))
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, 2 * Size, NULL, NULL);
  clReleaseMemObject(B);
}

void givesUp(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (setting("large") < 0)
    return;
  clReleaseMemObject(B);
}

void asksTwice(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (setting("large"))
    clReleaseMemObject(B);
  if (setting("large"))
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, 2 * Size, NULL, NULL);
  clReleaseMemObject(B);
}
