// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Handles and counts that an info query gives back.
#include "Inputs/probes.h"

void fetched_back(cl_program p0) {
  cl_program p = clCreateProgramWithSource(context, 0, NULL, NULL, NULL), again;
  cl_kernel k = clCreateKernel(p, "k", NULL);
  clGetKernelInfo(k, CL_KERNEL_PROGRAM, sizeof again, &again, NULL);
  clReleaseKernel(k);
  clReleaseProgram(again);
}

void by_reference_count(void) {
  cl_mem m = CREATE();
  cl_uint n;
  clRetainMemObject(m);
  clGetMemObjectInfo(m, CL_MEM_REFERENCE_COUNT, sizeof n, &n, NULL);
  while (n--)
    RELEASE(m);
}
