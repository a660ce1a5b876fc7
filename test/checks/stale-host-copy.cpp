// RUN: %expect stale-host-copy %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <numeric>

static void launch(cl::CommandQueue &Q, cl::Kernel &K, const cl::Buffer &B) {
  K.setArg(0, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
}

// Faults.

void fillsTooLate(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  std::vector<int> Data(Count);
  cl::Buffer B(C, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, Data.data());
  std::iota(Data.begin(), Data.end(), 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after{{.*}}[opencl-stale-host-copy]
  launch(Q, K, B);
}

// Legal look-alikes.

void copiesAgain(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K, std::vector<int> &Data) {
  cl::Buffer B(C, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, Data.data());
  Data[0] = 1;
  cl::copy(Q, Data.begin(), Data.end(), B);
  launch(Q, K, B);
}

void dropsSource(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K, std::vector<int> &Data) {
  cl::Buffer B(C, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, Data.data());
  Data.clear();
  Data.shrink_to_fit();
  launch(Q, K, B);
}
