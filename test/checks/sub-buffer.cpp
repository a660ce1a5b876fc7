// RUN: %expect sub-buffer %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

cl::Buffer misaligned(cl::Buffer &B) {
  cl_buffer_region R{4, Size};
  return B.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &R);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the sub-buffer starts at byte 4, which no device has to accept{{.*}}[opencl-sub-buffer]
}

cl::Buffer nested(cl::Buffer &B) {
  cl_buffer_region R{0, Size};
  cl::Buffer Part = B.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &R);
  return Part.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &R);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Part' is itself a sub-buffer, and cannot have any{{.*}}[opencl-sub-buffer]
}

// Legal look-alikes.

void siblings(cl::Buffer &B, std::vector<cl::Buffer> &Parts) {
  for (size_t I = 0; I < 4; ++I) {
    cl_buffer_region R{I * Size, Size};
    Parts.push_back(B.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &R));
  }
}
