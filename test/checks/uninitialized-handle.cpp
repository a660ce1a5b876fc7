// RUN: %expect uninitialized-handle %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <stdexcept>
#include <string>
#include <vector>

extern int Host[Count];

// Faults.

void emptyWrapper(cl::CommandQueue &Q) {
  cl::Buffer B;
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is null when enqueueReadBuffer is given it, which is an error{{.*}}[opencl-uninitialized-handle]
}

void shadowed(cl::Context &C) {
  cl::CommandQueue Q;
  {
    cl::CommandQueue Q(C);
  }
  Q.finish();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Q' is null when finish is given it, which is an error{{.*}}[opencl-uninitialized-handle]
}

struct Forgetful {
  Forgetful() : In(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL)) {}
  ~Forgetful() {
    clReleaseMemObject(In);
    clReleaseMemObject(Out);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' has never been set when clReleaseMemObject is given it{{.*}}[opencl-uninitialized-handle]
  }
  cl_mem In, Out;
};

void destroysUnsetMember() { Forgetful F; }

// Legal look-alikes.

void assignedLater(cl::Context &C, cl::CommandQueue &Q) {
  cl::Buffer B;
  B = cl::Buffer(C, CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}

void eventFromCommand(cl::CommandQueue &Q, cl::Kernel &K) {
  cl::Event E;
  Q.enqueueNDRangeKernel(K, cl::NullRange, Global, cl::NullRange, nullptr, &E);
  E.wait();
}

void filledThroughHandle() {
  cl::Event E;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E());
  E.wait();
}

void filledByCopy(cl::Context &C, cl::CommandQueue &Q) {
  cl::Buffer All[2];
  for (cl::Buffer &B : All)
    B = cl::Buffer(C, CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(All[1], CL_TRUE, 0, Size, Host);
}

void nullArgument(cl::Kernel &K) { K.setArg(0, cl::Buffer()); }

void setByLambda() {
  cl_mem B;
  auto Create = [&] { B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL); };
  Create();
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void throwsOnFailure() {
  cl_event E;
  if (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E) != CL_SUCCESS)
    throw std::runtime_error("launch");
  clReleaseEvent(E);
}

void sameVectorTest(const std::vector<int> &Data) {
  cl_mem B;
  if (!Data.empty())
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clFinish(Queue);
  if (!Data.empty())
    clReleaseMemObject(B);
}

void sameStringTest(const std::string &Mode) {
  cl_mem B;
  if (Mode == "gpu")
    B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clFinish(Queue);
  if (Mode == "gpu")
    clReleaseMemObject(B);
}

void tiedResult(std::pair<cl_mem, int> Made) {
  cl_mem B;
  int N;
  std::tie(B, N) = Made;
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}
