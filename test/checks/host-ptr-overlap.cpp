// RUN: %expect host-ptr-overlap %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void oneVector(cl::Context &C, cl::CommandQueue &Q, std::vector<int> &Data) {
  cl::Buffer In(C, CL_MEM_USE_HOST_PTR, Size, Data.data());
  cl::Buffer Out(C, CL_MEM_USE_HOST_PTR, Size, &Data[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is made over{{.*}}[opencl-host-ptr-overlap]
  Q.enqueueCopyBuffer(In, Out, 0, 0, Size);
}

void iterators(cl::Context &C, cl::CommandQueue &Q) {
  std::vector<int> Data(Count);
  cl::Buffer In(C, Data.begin(), Data.end(), true, true);
  cl::Buffer Out(C, Data.begin(), Data.end(), false, true);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is made over{{.*}}[opencl-host-ptr-overlap]
  Q.enqueueCopyBuffer(In, Out, 0, 0, Size);
  Q.finish();
}

// Legal look-alikes.

void copiedVector(cl::Context &C, cl::CommandQueue &Q, std::vector<int> &Data) {
  std::vector<int> Copy = Data;
  cl::Buffer In(C, CL_MEM_USE_HOST_PTR, Size, Data.data());
  cl::Buffer Out(C, CL_MEM_USE_HOST_PTR, Size, Copy.data());
  Q.enqueueCopyBuffer(In, Out, 0, 0, Size);
  Q.finish();
}

void rowsOfVectors(cl::Context &C, cl::CommandQueue &Q) {
  std::vector<std::vector<int>> Rows(2, std::vector<int>(Count));
  cl::Buffer In(C, CL_MEM_USE_HOST_PTR, Size, Rows[0].data());
  cl::Buffer Out(C, CL_MEM_USE_HOST_PTR, Size, Rows[1].data());
  Q.enqueueCopyBuffer(In, Out, 0, 0, Size);
  Q.finish();
}

void reassignsWrapper(cl::Context &C, cl::CommandQueue &Q, int *Data, int N) {
  cl::Buffer B;
  for (int I = 0; I < N; ++I) {
    B = cl::Buffer(C, CL_MEM_USE_HOST_PTR, Size, Data);
    Q.enqueueFillBuffer(B, I, 0, Size);
    Q.finish();
  }
}
