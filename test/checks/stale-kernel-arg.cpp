// RUN: %expect stale-kernel-arg %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <utility>
#include <vector>

// Faults.

void temporary(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  K.setArg(0, cl::Buffer(C, CL_MEM_READ_WRITE, Size));
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 0 of 'K' is still an earlier object, which has been released{{.*}}[opencl-stale-kernel-arg]
}

static void bindScratch(cl::Context &C, cl::Kernel &K) {
  cl::Buffer Scratch(C, CL_MEM_READ_WRITE, Size);
  K.setArg(0, Scratch);
}

void localOfCallee(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  bindScratch(C, K);
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 0 of 'K' is still the old 'Scratch', which has been released{{.*}}[opencl-stale-kernel-arg]
}

void reassigned(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  K.setArg(0, B);
  B = cl::Buffer(C, CL_MEM_READ_WRITE, 2 * Size);
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: argument 0 of 'K' is still the old 'B', which has been released{{.*}}[opencl-stale-kernel-arg]
}

// Legal look-alikes.

void keptInVector(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  std::vector<cl::Buffer> Kept;
  for (int I = 0; I < 3; ++I) {
    cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
    K.setArg(I, B);
    Kept.push_back(std::move(B));
  }
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global);
}

static cl::Buffer bindNew(cl::Context &C, cl::Kernel &K) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  K.setArg(0, B);
  return B;
}

void returned(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  cl::Buffer B = bindNew(C, K);
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global);
}

static void bindCopy(cl::Kernel &K, cl::Buffer B) { K.setArg(0, B); }

void passedByValue(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  bindCopy(K, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global);
}

void temporaryInFunctor(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  cl::KernelFunctor<cl::Buffer> Run(K);
  for (int I = 0; I < 2; ++I)
    Run(cl::EnqueueArgs(Q, Global), cl::Buffer(C, CL_MEM_READ_WRITE, Size));
}

void replacedByLocal(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  K.setArg(0, cl::Buffer(C, CL_MEM_READ_WRITE, Size));
  K.setArg(0, cl::Local(Size));
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global);
}

void keptByClosure(cl::Context &C, cl::CommandQueue &Q, cl::Kernel &K) {
  std::function<void()> Keep;
  {
    cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
    K.setArg(0, B);
    Keep = [B] {};
  }
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global);
}
