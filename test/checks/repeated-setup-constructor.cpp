// RUN: %expect repeated-setup %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <string>

static void launch(cl::CommandQueue &Q, cl::Program &P) {
  cl::Kernel K(P, "step");
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  Q.finish();
}

// cl::Program(C, Source, true) builds the same source on every iteration.
void constructorBuilds(cl::Context &C, cl::CommandQueue &Q, int N) {
  for (int I = 0; I < N; ++I) {
    cl::Program P(C, "kernel void step() {}", true);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the same source{{.*}}[opencl-repeated-setup]
    launch(Q, P);
  }
}
