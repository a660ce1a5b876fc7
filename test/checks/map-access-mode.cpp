// RUN: %expect map-access-mode %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>

// Faults.

void fills(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  std::fill(P, P + Count, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is written while it is mapped only for reading{{.*}}[opencl-map-access-mode]
}

void copiesIn(cl::CommandQueue &Q, cl::Buffer &B, const std::vector<int> &From) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  std::copy(From.begin(), From.end(), P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is written while{{.*}}[opencl-map-access-mode]
}

void stores(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  *P = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written while{{.*}}[opencl-map-access-mode]
}

// Legal look-alikes.

void copiesOut(cl::CommandQueue &Q, cl::Buffer &B, std::vector<int> &To) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  std::copy(P, P + Count, To.begin());
}
