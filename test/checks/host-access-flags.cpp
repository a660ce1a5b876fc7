// RUN: %expect host-access-flags %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void reads(cl::Context &C, cl::CommandQueue &Q, int *Out) {
  cl::Buffer B(C, CL_MEM_HOST_NO_ACCESS, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is CL_MEM_HOST_NO_ACCESS, so the host may not read
  // it{{.*}}[opencl-host-access-flags]
}

// Legal look-alikes.

void goesThroughStaging(cl::Context &C, cl::CommandQueue &Q, int *Out) {
  cl::Buffer B(C, CL_MEM_HOST_NO_ACCESS, Size), Staging(C, CL_MEM_HOST_READ_ONLY, Size);
  Q.enqueueFillBuffer(B, 0, 0, Size);
  Q.enqueueCopyBuffer(B, Staging, 0, 0, Size);
  std::swap(B, Staging);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
}
