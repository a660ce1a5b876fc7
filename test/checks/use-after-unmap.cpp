// RUN: %expect use-after-unmap %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>
#include <iostream>
#include <numeric>

// Faults.

void streamsText(cl::CommandQueue &Q, cl::Buffer &B) {
  auto *Text = static_cast<char *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  Q.enqueueUnmapMemObject(B, Text);
  std::cout << Text;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Text' is read after{{.*}}[opencl-use-after-unmap]
  // CHECK: note: mapped here
  // CHECK: note: unmapped here
}

void streamsElement(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  Q.enqueueUnmapMemObject(B, P);
  std::cout << P[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

int sums(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  Q.enqueueUnmapMemObject(B, P);
  return std::accumulate(P, P + Count, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is read after{{.*}}[opencl-use-after-unmap]
}

std::vector<int> buildsVector(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  Q.enqueueUnmapMemObject(B, P);
  return std::vector<int>(P, P + Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

struct Scoped {
  Scoped(cl::CommandQueue &Q, cl::Buffer &B)
      : Q(Q), B(B), Data(static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size))) {
  }
  ~Scoped() { Q.enqueueUnmapMemObject(B, Data); }
  cl::CommandQueue &Q;
  cl::Buffer &B;
  int *Data;
};

int outlivesGuard(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P;
  {
    Scoped Guard(Q, B);
    P = Guard.Data;
  }
  return *P;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

// Legal look-alikes.

int readsUnderGuard(cl::CommandQueue &Q, cl::Buffer &B) {
  return Scoped(Q, B).Data[0];
}

void streamsAddress(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  Q.enqueueUnmapMemObject(B, P);
  std::cout << P;
}
