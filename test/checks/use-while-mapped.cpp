// RUN: %expect use-while-mapped %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void launches(cl::CommandQueue &Q, cl::Kernel &K, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Size));
  K.setArg(0, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel uses {{.*}} while it is mapped for writing{{.*}}[opencl-use-while-mapped]
  Q.enqueueUnmapMemObject(B, P);
}

void writesThroughCopy(cl::CommandQueue &Q, cl::Buffer &B, int *Host) {
  cl::Buffer Same = B;
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  Q.enqueueWriteBuffer(Same, CL_TRUE, 0, Size, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} while it is mapped{{.*}}[opencl-use-while-mapped]
  Q.enqueueUnmapMemObject(B, P);
}

void callsFunctor(cl::CommandQueue &Q, cl::Kernel &K, cl::Buffer &B) {
  cl::KernelFunctor<cl::Buffer> Step(K);
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Size));
  Step(cl::EnqueueArgs(Q, cl::NDRange(Count)), B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} while it is mapped for writing{{.*}}[opencl-use-while-mapped]
  Q.enqueueUnmapMemObject(B, P);
}

// Legal look-alikes.

void unmapsFirst(cl::CommandQueue &Q, cl::Kernel &K, cl::Buffer &B) {
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Size));
  K.setArg(0, B);
  Q.enqueueUnmapMemObject(B, P);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
}
