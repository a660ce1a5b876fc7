// RUN: %expect host-ptr-lifetime %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <memory>

// Faults.

static std::vector<int> load() { return std::vector<int>(Count); }

void overTemporary(cl::Context &C, cl::CommandQueue &Q, int *Out) {
  cl::Buffer B(C, CL_MEM_USE_HOST_PTR, Size, load().data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of{{.*}}[opencl-host-ptr-lifetime]
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
}

void assignsEmptyVector(int *Out) {
  std::vector<int> Data(Count);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data.data(), NULL);
  Data = std::vector<int>();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of{{.*}}[opencl-host-ptr-lifetime]
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}

void dropsAnAssignedVector(int *Out) {
  std::vector<int> Data;
  Data.assign(Count, 0);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data.data(), NULL);
  Data = std::vector<int>();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the lifetime of {{.*}}[opencl-host-ptr-lifetime]
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}

// Legal look-alikes.

cl::Buffer iteratorsCopy(cl::Context &C) {
  std::vector<int> Data(Count);
  return cl::Buffer(C, Data.begin(), Data.end(), true);
}

struct Array {
  std::vector<int> Data;
  cl::Buffer B;
};

Array movesBoth(cl::Context &C) {
  std::vector<int> Data(Count);
  cl::Buffer B(C, CL_MEM_USE_HOST_PTR, Size, Data.data());
  return {std::move(Data), std::move(B)};
}

void dropsWrapperFirst(cl::Context &C) {
  auto Data = std::make_unique<int[]>(Count);
  cl::Buffer B(C, CL_MEM_USE_HOST_PTR, Size, Data.get());
  B = cl::Buffer();
  Data.reset();
}

void keepsCapacity(cl::Context &C, cl::CommandQueue &Q, int *Out) {
  std::vector<int> Data;
  Data.reserve(Count);
  cl::Buffer B(C, CL_MEM_USE_HOST_PTR, Size, Data.data());
  Data.push_back(1);
  Data.resize(Count);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
}

void containerOfWrappers(cl::Context &C, cl::CommandQueue &Q) {
  std::vector<int> Data(Count);
  std::vector<cl::Buffer> All;
  All.emplace_back(C, CL_MEM_USE_HOST_PTR, Size, Data.data());
  Q.enqueueFillBuffer(All[0], 0, 0, Size);
  Q.finish();
}
