// RUN: %expect use-after-release %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <map>
#include <memory>
#include <vector>

extern int Host[Count];

// Faults.

void outlivesWrapper(cl::Context &C) {
  cl_mem Raw;
  {
    cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
    Raw = B();
  }
  clEnqueueReadBuffer(Queue, Raw, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Raw' is used after its last release{{.*}}[opencl-use-after-release]
}

static cl_mem makeRaw(cl::Context &C) { return cl::Buffer(C, CL_MEM_READ_WRITE, Size).get(); }

void handleOfTemporary(cl::Context &C) {
  cl_mem Raw = makeRaw(C);
  clEnqueueReadBuffer(Queue, Raw, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Raw' is used after its last release{{.*}}[opencl-use-after-release]
}

void afterReset() {
  std::unique_ptr<_cl_mem, decltype(&clReleaseMemObject)> Owner(
      clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL), clReleaseMemObject);
  cl_mem Raw = Owner.get();
  Owner.reset();
  clEnqueueReadBuffer(Queue, Raw, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Raw' is used after its last release{{.*}}[opencl-use-after-release]
}

// Legal look-alikes.

void copySurvives(cl::Context &C) {
  cl::Buffer Kept;
  cl_mem Raw;
  {
    cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
    Raw = B();
    Kept = B;
  }
  clEnqueueReadBuffer(Queue, Raw, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void keptInVector(cl::Context &C) {
  std::vector<cl::Buffer> All;
  cl_mem Raw;
  {
    cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
    Raw = B();
    All.push_back(B);
  }
  clEnqueueReadBuffer(Queue, Raw, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void keptInMap(cl::Context &C, std::map<int, cl::Buffer> &Cache) {
  cl_mem Raw;
  {
    cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
    Raw = B();
    Cache.emplace(1, B);
  }
  clEnqueueReadBuffer(Queue, Raw, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void wrapperRetains(cl::CommandQueue &Q) {
  cl_mem Raw = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cl::Buffer B(Raw, true);
  clReleaseMemObject(Raw);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}

void detaches(cl::Context &C) {
  cl_mem Raw;
  {
    cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
    Raw = B();
    B() = nullptr;
  }
  clEnqueueReadBuffer(Queue, Raw, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void sharedOwner() {
  std::shared_ptr<_cl_mem> First(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL),
                                 clReleaseMemObject),
      Second = First;
  First.reset();
  clEnqueueReadBuffer(Queue, Second.get(), CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void reusesEvent(cl::CommandQueue &Q, cl::Kernel &K, int N) {
  std::vector<cl::Event> Before;
  for (int I = 0; I < N; ++I) {
    cl::Event E;
    Q.enqueueNDRangeKernel(K, cl::NullRange, Global, cl::NullRange, &Before, &E);
    Before = {E};
  }
  cl::WaitForEvents(Before);
}
