// RUN: %expect uninitialized-buffer %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void forgetsUpload(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  cl::Buffer B(C, CL_MEM_READ_ONLY, Size);
  K.setArg(0, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'B', but nothing has been put into it{{.*}}[opencl-uninitialized-buffer]
}

// Legal look-alikes.

void filledByCopy(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K, std::vector<int> &Host) {
  cl::Buffer B(C, CL_MEM_READ_ONLY, Size);
  cl::copy(Q, Host.begin(), Host.end(), B);
  K.setArg(0, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
}

void filledByFunctor(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K, int *Host) {
  cl::Buffer B(C, CL_MEM_WRITE_ONLY, Size);
  cl::KernelFunctor<cl::Buffer> Step(K);
  Step(cl::EnqueueArgs(Q, cl::NDRange(Count)), B);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}
