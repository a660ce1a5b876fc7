// RUN: %expect rebuild-with-kernels %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void kernelStillExists(cl::Program &P) {
  cl::Kernel K(P, "k");
  P.build("-DFAST");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is built again while its kernel 'k' exists{{.*}}[opencl-rebuild-with-kernels]
}

// Legal look-alikes.

void kernelHasGone(cl::Program &P, cl::CommandQueue &Q) {
  {
    cl::Kernel K(P, "k");
    Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(8));
    Q.finish();
  }
  P.build("-DFAST");
}
