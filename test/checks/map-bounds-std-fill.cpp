// RUN: %expect map-bounds %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>

// std::fill writes 256 bytes to a mapping of 64.
void fillsTooMuch(cl::CommandQueue &Q, cl::Buffer &B) {
  auto *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Count));
  std::fill(P, P + Count, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written outside the 64 bytes{{.*}}[opencl-map-bounds]
}
