// RUN: %expect unchecked-error,stale-error-check %s

#include "Inputs/common.h"

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// A fault: the C API does not throw.

void rawCall() {
  clFinish(Queue);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clFinish is dropped{{.*}}[opencl-unchecked-error]
}

// Legal: the bindings do.

void throws(cl::Context &C, cl::CommandQueue &Q) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  cl_int Err = Q.flush();
  MUST(Err);
  Q.finish();
  MUST(Err);
}
