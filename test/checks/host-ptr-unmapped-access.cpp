// RUN: %expect host-ptr-unmapped-access %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

int readsVector(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  std::vector<int> Host(Count);
  cl::Buffer B(C, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host.data());
  K.setArg(0, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  Q.finish();
  return Host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read without mapping 'B'{{.*}}[opencl-host-ptr-unmapped-access]
}

// Legal look-alikes.

int copiesBack(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  std::vector<int> Host(Count);
  cl::Buffer B(C, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Host.data());
  K.setArg(0, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  cl::copy(Q, B, Host.begin(), Host.end());
  return Host[0];
}
