// RUN: %expect double-release %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <memory>
#include <utility>
#include <vector>

// Faults.

void releasesOwned(cl::Context &C) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  clReleaseMemObject(B());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is released by hand, but an object of the bindings owns it{{.*}}[opencl-double-release]
}

void adoptsAndReleases() {
  cl_mem Raw = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cl::Buffer B(Raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the bindings take 'Raw' over without a retain, and release a reference that is not theirs{{.*}}[opencl-double-release]
  clReleaseMemObject(Raw);
}

void adoptsQueryResult(cl_command_queue Q) {
  cl_context Raw;
  clGetCommandQueueInfo(Q, CL_QUEUE_CONTEXT, sizeof Raw, &Raw, nullptr);
  cl::Context C(Raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the bindings take 'Raw' over without a retain, and release a reference that is not theirs{{.*}}[opencl-double-release]
}

void adoptsFromWrapper(cl::Context &C) {
  cl::Buffer First(C, CL_MEM_READ_WRITE, Size);
  cl::Buffer Second(First());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the bindings take 'First' over without a retain, and release a reference that is not theirs{{.*}}[opencl-double-release]
}

struct Copied {
  Copied() : Handle(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL)) {}
  ~Copied() {
    clReleaseMemObject(Handle);
  }
  cl_mem Handle;
};

void copiesOwner() {
  Copied First;
  Copied Second = First;
}
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Second' is released a second time{{.*}}[opencl-double-release]

// Legal look-alikes.

void adoptsOnce() {
  cl::Buffer B(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL));
  cl::Buffer Copy = B, Moved = std::move(B);
}

void retains(cl_command_queue Q) {
  cl_context Raw;
  clGetCommandQueueInfo(Q, CL_QUEUE_CONTEXT, sizeof Raw, &Raw, nullptr);
  cl::Context First(Raw, true);
  clRetainContext(Raw);
  cl::Context Second(Raw);
}

void retainsAfterAdopting(cl::Context &C) {
  cl::Buffer First(C, CL_MEM_READ_WRITE, Size), Second;
  Second = First();
  clRetainMemObject(Second());
}

void wrapperFromQuery(cl::CommandQueue &Q) {
  cl::Context C = Q.getInfo<CL_QUEUE_CONTEXT>();
  cl::Context Again = Q.getInfo<CL_QUEUE_CONTEXT>();
}

void adoptsRootDevice(cl_command_queue Q) {
  cl_device_id Raw;
  clGetCommandQueueInfo(Q, CL_QUEUE_DEVICE, sizeof Raw, &Raw, nullptr);
  cl::Device D(Raw);
}

void clearsOwner(cl::Context &C) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  clReleaseMemObject(B());
  B() = nullptr;
}

struct Owner {
  Owner() = default;
  explicit Owner(cl_mem B) : Handle(B) {}
  Owner(Owner &&From) noexcept { std::swap(Handle, From.Handle); }
  Owner &operator=(Owner &&From) noexcept {
    if (this != &From) {
      reset();
      Handle = std::exchange(From.Handle, nullptr);
    }
    return *this;
  }
  ~Owner() { reset(); }
  void reset() {
    if (cl_mem Old = std::exchange(Handle, nullptr))
      clReleaseMemObject(Old);
  }
  cl_mem Handle = nullptr;
};

void movesOwner() {
  Owner First(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL)), Second;
  Second = std::move(First);
  std::vector<Owner> All;
  All.push_back(std::move(Second));
  All.emplace_back(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL));
}

void clearsVector(int N) {
  std::vector<cl_event> All;
  for (int Round = 0; Round < N; ++Round) {
    cl_event E;
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
    All.push_back(E);
    for (cl_event Each : All)
      clReleaseEvent(Each);
    All.clear();
  }
}

void givesUpOwnership() {
  std::unique_ptr<_cl_mem, decltype(&clReleaseMemObject)> P(
      clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL), clReleaseMemObject);
  clReleaseMemObject(P.release());
}
