// RUN: %expect leak %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <memory>

// Faults.

void wrapperRetains() {
  cl_mem Raw = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'Raw' is not released{{.*}}[opencl-leak]
  cl::Buffer B(Raw, true);
}

void overwritesWrappedEvent() {
  cl::Event E;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: event {{.*}} is not released{{.*}}[opencl-leak]
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E());
}

void vectorOfRawHandles() {
  std::vector<cl_mem> All;
  All.push_back(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is not released{{.*}}[opencl-leak]
}

class Holder {
public:
  ~Holder() { clReleaseMemObject(Held); }
  Holder &operator=(cl_mem New) { return Held = New, *this; }

private:
  cl_mem Held = nullptr;
};

void assignsTwice() {
  Holder Image;
  Image = clCreateBuffer(Context, 0, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'Image' is not released{{.*}}[opencl-leak]
  Image = clCreateBuffer(Context, 0, Size, NULL, NULL);
}

// Legal look-alikes.

void wrapperAdopts() {
  cl::Buffer First(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL));
  cl::Buffer Second;
  Second = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
}

void reusesEvent(cl::CommandQueue &Q, int N) {
  cl::Event E;
  for (int I = 0; I < N; ++I)
    Q.enqueueMarkerWithWaitList(nullptr, &E);
}

struct Owner {
  ~Owner() { clReleaseMemObject(Data); }
  cl_mem Data = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
};

void destructorReleases() {
  Owner Local;
  auto Held = std::make_unique<Owner>();
  delete new Owner;
}

void releasesVector(int N) {
  std::vector<cl_mem> All;
  for (int I = 0; I < N; ++I)
    All.push_back(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL));
  for (cl_mem Each : All)
    clReleaseMemObject(Each);
}
