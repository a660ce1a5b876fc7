// RUN: %expect repeated-copy-host-ptr %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void scopedBuffer(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K, std::vector<int> &Host,
                  int N) {
  for (int I = 0; I < N; ++I) {
    cl::Buffer B(C, CL_MEM_COPY_HOST_PTR, Host.size() * sizeof(int), Host.data());
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is created with CL_MEM_COPY_HOST_PTR on every iteration{{.*}}[opencl-repeated-copy-host-ptr]
    K.setArg(0, B);
    Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
    Q.finish();
  }
}

void reassigns(cl::Context &C, int *Host, int N) {
  cl::Buffer B;
  for (int I = 0; I < N; ++I) {
    B = cl::Buffer(C, CL_MEM_COPY_HOST_PTR, Size, Host);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is created with{{.*}}[opencl-repeated-copy-host-ptr]
  }
}

// Legal look-alikes.

void sizeChanges(cl::Context &C, std::vector<std::vector<int>> &Batches) {
  for (auto &Each : Batches)
    cl::Buffer B(C, CL_MEM_COPY_HOST_PTR, Each.size() * sizeof(int), Each.data());
}
