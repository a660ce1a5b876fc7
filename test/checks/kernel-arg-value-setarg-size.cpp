// RUN: %expect kernel-arg-value %s
// The three-argument setArg with the size of the data and the address of the handle.

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

void sizeOfData(cl::Kernel &K, cl::Buffer &B) {
  K.setArg(0, Size, &B());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-kernel-arg-value]
}
