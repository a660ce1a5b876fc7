// RUN: %expect use-after-unmap %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>
#include <iostream>
#include <numeric>

void unmapsInLambda(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Size));
  int &First = P[0];
  auto Done = [&] { Q.enqueueUnmapMemObject(B, P); };
  Done();
  First = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'First' is written after{{.*}}[opencl-use-after-unmap]
}
