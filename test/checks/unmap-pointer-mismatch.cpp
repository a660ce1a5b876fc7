// RUN: %expect unmap-pointer-mismatch %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void passesVectorStorage(cl::Context &C, cl::CommandQueue &Q) {
  std::vector<int> Host(Count);
  cl::Buffer B(C, CL_MEM_USE_HOST_PTR, Size, Host.data());
  Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size);
  Q.enqueueUnmapMemObject(B, Host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host{{.*}}' is the host memory behind 'B'{{.*}}[opencl-unmap-pointer-mismatch]
}

// Legal look-alikes.

void mixesBothApis(cl::CommandQueue &Q, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  clEnqueueUnmapMemObject(Queue, B(), P, 0, NULL, NULL);
}

// Two wrappers from outside may be copies of each other, but a new one is not.
void twoFromOutside(cl::CommandQueue &Q, cl::Buffer &One, cl::Buffer &Other) {
  Q.enqueueUnmapMemObject(Other, Q.enqueueMapBuffer(One, CL_TRUE, CL_MAP_READ, 0, 4));
}

void oneIsNew(cl::CommandQueue &Q, cl::Context &In, cl::Buffer &One) {
  cl::Buffer Other(In, CL_MEM_READ_WRITE, 4);
  Q.enqueueUnmapMemObject(Other, Q.enqueueMapBuffer(One, CL_TRUE, CL_MAP_READ, 0, 4));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} was mapped from another object than 'Other'{{.*}}[opencl-unmap-pointer-mismatch]
}
