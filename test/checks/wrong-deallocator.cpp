// RUN: %expect wrong-deallocator %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <memory>

// Faults.

void deletesMapping(cl::Context &C, cl::CommandQueue &Q) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  int *P = static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size));
  delete[] P;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' came from a map, and belongs to OpenCL{{.*}}[opencl-wrong-deallocator]
}

void deletesHandle() {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  delete B;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a cl_mem, not memory to free{{.*}}[opencl-wrong-deallocator]
}

void svmFreesNew() {
  int *P = new int[Count];
  clSVMFree(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' was not allocated by OpenCL{{.*}}[opencl-wrong-deallocator]
}

// Legal look-alikes.

void customDeleter() {
  auto Free = [](void *P) { clSVMFree(Context, P); };
  std::unique_ptr<void, decltype(Free)> P(
      clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0), Free);
}

void unmappingDeleter() {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  std::shared_ptr<void> P(
      clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL),
      [B](void *Data) { clEnqueueUnmapMemObject(Queue, B, Data, 0, NULL, NULL); });
}

void deletesWrapper(cl::Context &C) {
  auto *B = new cl::Buffer(C, CL_MEM_READ_WRITE, Size);
  delete B;
}

struct Item {
  int Value;
};

void placementNew() {
  Item *P =
      new (clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0)) Item;
  P->~Item();
  clSVMFree(Context, P);
}

struct Shared {
  static void *operator new(size_t N) { return clSVMAlloc(Context, CL_MEM_READ_WRITE, N, 0); }
  static void operator delete(void *P) { clSVMFree(Context, P); }
  int Value;
};

void classAllocator() { delete new Shared; }
