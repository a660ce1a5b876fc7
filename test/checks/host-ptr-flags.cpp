// RUN: %expect host-ptr-flags %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

cl::Buffer defaultPointer(cl::Context &C) {
  return cl::Buffer(C, CL_MEM_COPY_HOST_PTR, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_COPY_HOST_PTR needs a host pointer{{.*}}[opencl-host-ptr-flags]
}

cl::Buffer vectorWithoutFlag(cl::Context &C) {
  std::vector<int> Host(Count);
  return cl::Buffer(C, CL_MEM_READ_ONLY, Size, Host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host{{.*}}' is passed without{{.*}}[opencl-host-ptr-flags]
}

cl::Image2D image(cl::Context &C) {
  return cl::Image2D(C, CL_MEM_USE_HOST_PTR, cl::ImageFormat(CL_R, CL_FLOAT), 8, 8);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_USE_HOST_PTR needs{{.*}}[opencl-host-ptr-flags]
}

// Legal look-alikes.

cl::Buffer iterators(cl::Context &C, std::vector<int> &Host) {
  return cl::Buffer(C, Host.begin(), Host.end(), true, true);
}
