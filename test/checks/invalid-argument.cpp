// RUN: %expect invalid-argument %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <istream>

// Faults.

void nullDestination(cl::CommandQueue &Q, cl::Buffer &B) {
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the destination is null, but enqueueReadBuffer needs it{{.*}}[opencl-invalid-argument]
}

void unsetSize(cl::Context &C) {
  size_t Bytes;
  cl::Buffer B(C, CL_MEM_READ_WRITE, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Bytes' has never been set when cl::Buffer is given it{{.*}}[opencl-invalid-argument]
}

// Legal look-alikes.

void defaults(cl::CommandQueue &Q, cl::Buffer &B, cl::Program &P, cl::Platform &Platform) {
  std::vector<cl::Device> Devices;
  std::vector<cl::Platform> All;
  cl::Platform::get(&All);
  Platform.getDevices(CL_DEVICE_TYPE_ALL, &Devices);
  cl::Context C(Devices), OfType(CL_DEVICE_TYPE_GPU);
  P.build();
  Q.enqueueFillBuffer(B, 0, 0, Size);
  Q.enqueueFillBuffer(B, 0.0f, 0, Size);
}

void zeroColour(cl::CommandQueue &Q, cl::Image2D &I) {
  Q.enqueueFillImage(I, cl_float4{}, {0, 0, 0}, {8, 8, 1});
}

void sizeFromStream(cl::Context &C, std::istream &In) {
  size_t Bytes;
  In >> Bytes;
  cl::Buffer B(C, CL_MEM_READ_WRITE, Bytes);
}

void setByLambda(cl::Context &C) {
  size_t Bytes;
  auto Choose = [&] { Bytes = Size; };
  Choose();
  cl::Buffer B(C, CL_MEM_READ_WRITE, Bytes);
}
