// RUN: %expect svm-unmapped-access %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>

// cl::enqueueMapSVM maps the block on the default queue.
void freeFunctionMaps() {
  int *P = static_cast<int *>(clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0));
  cl::enqueueMapSVM(P, CL_TRUE, CL_MAP_WRITE, Size);
  P[0] = 1;
  cl::enqueueUnmapSVM(P);
}
