// RUN: %expect unchecked-error %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <stdexcept>

extern int Host[Count];

// Faults.

void dropped(cl::CommandQueue &Q) {
  Q.finish();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of finish is dropped{{.*}}[opencl-unchecked-error]
}

void constructor(cl::Context &C, cl::CommandQueue &Q) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of cl::Buffer is dropped{{.*}}[opencl-unchecked-error]
  MUST(Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host));
}

// Legal look-alikes.

void tested(cl::Context &C, cl::Kernel &K) {
  cl_int Err;
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size, nullptr, &Err);
  MUST(Err);
  MUST(K.setArg(0, B));
}

void handleTested(cl::Context &C) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  if (!B())
    exit(1);
}

void copies(cl::Buffer &B) { cl::Buffer Copy = B, Empty; }

void castToVoid() { static_cast<void>(clFlush(Queue)); }

void thrown() {
  if (cl_int Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL))
    throw std::runtime_error(std::to_string(Err));
}

struct Checked {
  Checked &operator=(cl_int Status) {
    MUST(Status);
    return *this;
  }
};

void checkingType() {
  Checked Status;
  Status = clFinish(Queue);
}

void inLambda() {
  auto Finish = [] { return clFinish(Queue); };
  MUST(Finish());
}
