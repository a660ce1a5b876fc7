// RUN: %expect repeated-copy-host-ptr %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

void keepsAll(cl::Context &C, int *Host, int N) {
  std::vector<cl::Buffer> All;
  for (int I = 0; I < N; ++I)
    All.push_back(cl::Buffer(C, CL_MEM_COPY_HOST_PTR, Size, Host));
}
