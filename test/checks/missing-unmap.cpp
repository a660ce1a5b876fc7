// RUN: %expect missing-unmap %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <memory>

// Faults.

int bufferDiesMapped(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  cl::Buffer B(C, CL_MEM_WRITE_ONLY, Size);
  K.setArg(0, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  return *P;
}

// Legal look-alikes.

void keepsInVector(cl::CommandQueue &Q, cl::Buffer &B, std::vector<int *> &Open) {
  Open.push_back(static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size)));
}
