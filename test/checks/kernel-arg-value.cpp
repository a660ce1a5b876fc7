// RUN: %expect kernel-arg-value %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <vector>

// Faults.

void rawHandle(cl::Kernel &K, cl_mem B) {
  K.setArg(0, B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a cl_mem, but setArg takes it for a pointer to shared memory{{.*}}[opencl-kernel-arg-value]
}

void handleOfWrapper(cl::Buffer &B) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), B());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is the handle itself, but clSetKernelArg takes the address of the value{{.*}}[opencl-kernel-arg-value]
}

template <typename T> void setWide(const T &Value) {
  clSetKernelArg(Kernel, 0, sizeof(cl_ulong), &Value);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 8, but 'Value' has only 4 bytes{{.*}}[opencl-kernel-arg-value]
}

void narrowThroughTemplate() { setWide(1); }

// Legal look-alikes.

void values(cl::Kernel &K, cl::Buffer &B, cl::Sampler &S) {
  K.setArg(0, B);
  K.setArg(1, 1.0f);
  K.setArg(2, cl::Local(Size));
  K.setArg(3, Size, nullptr);
  K.setArg(4, S);
  K.setArg(5, cl_int2{{1, 2}});
}

void addressOfWrapper(cl::Buffer &B) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B());
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
}

void svmPointer(cl::Kernel &K) {
  K.setArg(0, static_cast<int *>(
                  clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0)));
}

template <typename... Ts> void setAll(const Ts &...Values) {
  cl_uint I = 0;
  (clSetKernelArg(Kernel, I++, sizeof(Ts), &Values), ...);
}

void variadic(cl_mem B) { setAll(B, 1, 2.0, 'c'); }

struct Holder {
  cl_mem *operator&() { return &Handle; }
  cl_mem Handle;
  size_t Bytes;
};

void overloadedAddress(Holder &H) { clSetKernelArg(Kernel, 0, sizeof(cl_mem), &H); }

void listOfPairs(cl_mem B, int N) {
  std::vector<std::pair<size_t, const void *>> All;
  All.push_back({sizeof B, &B});
  All.push_back({sizeof N, &N});
  for (size_t I = 0; I < All.size(); ++I)
    clSetKernelArg(Kernel, I, All[I].first, All[I].second);
}
