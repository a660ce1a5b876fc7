// RUN: %expect stale-error-check %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <stdexcept>

extern int Host[Count];

// Faults.

void dropsResult(cl::CommandQueue &Q) {
  cl_int Err = Q.flush();
  MUST(Err);
  Q.finish();
  if (Err != CL_SUCCESS)
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests an earlier call's status again, and not the status of the finish before it{{.*}}[opencl-stale-error-check]
    exit(1);
}

void omitsStatus(cl::Context &C) {
  cl_int Err;
  cl::Buffer First(C, CL_MEM_READ_WRITE, Size, nullptr, &Err);
  MUST(Err);
  cl::Buffer Second(C, CL_MEM_READ_WRITE, Size);
  MUST(Err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests an earlier call's status again, and not the status of the cl::Buffer before it{{.*}}[opencl-stale-error-check]
}

struct Runner {
  void run() {
    Err = clFlush(Queue);
    MUST(Err);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    MUST(Err);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests an earlier call's status again, and not the status of the clEnqueueNDRangeKernel before it{{.*}}[opencl-stale-error-check]
  }
  cl_int Err;
};

void statusInMember(Runner &R) { R.run(); }

// Legal look-alikes.

void storesEach(cl::Context &C, cl::CommandQueue &Q) {
  cl_int Err;
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size, nullptr, &Err);
  MUST(Err);
  Err = Q.finish();
  MUST(Err);
}

void destructorBetween(cl::Context &C, cl::CommandQueue &Q) {
  cl_int Err;
  {
    cl::Buffer B(C, CL_MEM_READ_WRITE, Size, nullptr, &Err);
    if (Err == CL_SUCCESS)
      Err = Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
    if (Err != CL_SUCCESS)
      puts("failed");
  }
  MUST(Err);
}

void logBetween(cl::Program &P, cl::Device &D) {
  cl_int Err = P.build();
  if (Err != CL_SUCCESS)
    puts(P.getBuildInfo<CL_PROGRAM_BUILD_LOG>(D).c_str());
  MUST(Err);
}

void declaredInCondition() {
  if (cl_int Err = clFinish(Queue); Err != CL_SUCCESS)
    throw std::runtime_error("finish");
}

bool verdict(cl::CommandQueue &Q) {
  bool Ok = Q.flush() == CL_SUCCESS;
  Ok &= Q.finish() == CL_SUCCESS;
  return Ok;
}
