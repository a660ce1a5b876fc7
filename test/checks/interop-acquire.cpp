// RUN: %expect interop-acquire %s

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void neverAcquired(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  cl::BufferGL Points(C, CL_MEM_READ_WRITE, 1);
  K.setArg(0, Points);
  Q.enqueueNDRangeKernel(K, cl::NullRange, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Points' is shared with another API, and is used before it is acquired{{.*}}[opencl-interop-acquire]
}

void launchAfterHandingBack(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  cl::BufferGL Points(C, CL_MEM_READ_WRITE, 1);
  std::vector<cl::Memory> All;
  All.push_back(Points);
  K.setArg(0, Points);
  Q.enqueueAcquireGLObjects(&All);
  Q.enqueueReleaseGLObjects(&All);
  Q.enqueueNDRangeKernel(K, cl::NullRange, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Points' is shared with another API, and is used after it was released to that{{.*}}[opencl-interop-acquire]
}

// Legal look-alikes.

void eachFrame(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K, int Frames) {
  cl::BufferGL Points(C, CL_MEM_READ_WRITE, 1);
  std::vector<cl::Memory> All;
  All.push_back(Points);
  K.setArg(0, Points);
  for (int I = 0; I < Frames; ++I) {
    Q.enqueueAcquireGLObjects(&All);
    Q.enqueueNDRangeKernel(K, cl::NullRange, 64);
    Q.enqueueReleaseGLObjects(&All);
  }
}
