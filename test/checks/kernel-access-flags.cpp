// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
static cl::Program built(const std::string &Source, const std::string &Options = "") {
  cl::Program P(cl::Context(Context, true), Source);
  P.build(Options.c_str());
  return P;
}

static const char Copy[] = R"(
  kernel void k(global int *In, global int *Out) {
    Out[get_global_id(0)] = In[0];
  })";

// Faults.

void swapped(cl::Context &C) {
  cl::Buffer In(C, CL_MEM_READ_ONLY, Size), Out(C, CL_MEM_WRITE_ONLY, Size);
  cl::Kernel K(built(Copy), "k");
  K.setArg(0, Out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is CL_MEM_WRITE_ONLY, but 'k' reads it through 'In'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-10]]:29: note: the kernel reads it here
  K.setArg(1, In);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'In' is CL_MEM_READ_ONLY, but 'k' writes it through 'Out'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-13]]:5: note: the kernel writes it here
}

void readOnlyFromIterators(cl::Context &C, std::vector<int> &Data) {
  cl::Buffer B(C, Data.begin(), Data.end(), true);
  cl::Kernel K(built(Copy), "k");
  K.setArg(1, B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is CL_MEM_READ_ONLY, but 'k' writes it{{.*}}[opencl-kernel-access-flags]
}

void functor(cl::Context &C, cl::CommandQueue &Q) {
  cl::Buffer In(C, CL_MEM_READ_ONLY, Size), Out(C, CL_MEM_READ_ONLY, Size);
  cl::KernelFunctor<cl::Buffer, cl::Buffer> Run(built(Copy), "k");
  Run(cl::EnqueueArgs(Q, cl::NDRange(Count)), In, Out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is CL_MEM_READ_ONLY, but 'k' writes it{{.*}}[opencl-kernel-access-flags]
}

// Legal look-alikes.

void fromIterators(cl::Context &C, std::vector<int> &Data) {
  cl::Buffer In(C, Data.begin(), Data.end(), true), Out(C, Data.begin(), Data.end(), false, true);
  cl::Kernel K(built(Copy), "k");
  K.setArg(0, In);
  K.setArg(1, Out);
}

void reassigned(cl::Context &C) {
  cl::Buffer B(C, CL_MEM_READ_ONLY, Size);
  cl::Kernel K(built(Copy), "k");
  K.setArg(0, B);
  B = cl::Buffer(C, CL_MEM_WRITE_ONLY, Size);
  K.setArg(1, B);
}
