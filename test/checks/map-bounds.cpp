// RUN: %expect map-bounds %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>

// Faults.

int pastTheEnd(cl::CommandQueue &Q, cl::Buffer &B) {
  auto *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  return P[Count];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read outside the 256
  // bytes{{.*}}[opencl-map-bounds]
}

void mapsVectorLength(cl::CommandQueue &Q, cl::Buffer &B, const std::vector<int> &In) {
  void *P = Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, In.size());
  memcpy(P, In.data(), In.size() * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written outside{{.*}}[opencl-map-bounds]
}

// Legal look-alikes.

struct View {
  int &operator[](size_t I) { return Data[I]; }
  int *end() { return &(*this)[Count]; }
  int *Data;
};

std::vector<int> endPointers(cl::CommandQueue &Q, cl::Buffer &B) {
  View V{static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, Size, Size))};
  std::fill(V.Data, V.end(), 0);
  std::reverse(V.Data, V.Data + Count);
  return std::vector<int>(V.Data, V.Data + Count);
}

void copiesBackward(cl::CommandQueue &Q, cl::Buffer &B, const int *In) {
  auto *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Size));
  std::copy_backward(In, In + Count, P + Count);
}

void convertsWhileCopying(cl::CommandQueue &Q, cl::Buffer &B, const double *In) {
  auto *P =
      static_cast<float *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Count * sizeof(float)));
  std::copy(In, In + Count, P);
  std::copy_n(In, Count, P);
}
