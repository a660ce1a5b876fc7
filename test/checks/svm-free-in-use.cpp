// RUN: %expect svm-free-in-use %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

struct Block {
  ~Block() { clSVMFree(Context, Data); }
  void *Data = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
};

// Faults.

void bindings(cl::CommandQueue &Q, cl::Kernel &K) {
  int *P = static_cast<int *>(clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0));
  K.setArg(0, P);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  clSVMFree(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is freed while a
  // kernel{{.*}}[opencl-svm-free-in-use]
}

struct Hasty {
  ~Hasty() {
    clSVMFree(Context, Data);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is freed while a
    // kernel{{.*}}[opencl-svm-free-in-use]
  }
  void *Data = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
};

void destructorDoesNotWait() {
  Hasty H;
  clSetKernelArgSVMPointer(Kernel, 0, H.Data);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

// Legal look-alikes.

void waitsForEvent(cl::CommandQueue &Q, cl::Kernel &K) {
  Block B;
  cl::Event E;
  K.setArg(0, B.Data);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count), cl::NullRange, nullptr, &E);
  E.wait();
}

void wrapperGoesFirst(cl::Context &C) {
  Block B;
  cl::Buffer Over(C, CL_MEM_USE_HOST_PTR, Size, B.Data);
}
