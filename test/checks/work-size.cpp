// RUN: %expect work-size %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <array>
#include <string>
#include <vector>

static cl::Kernel build(cl::Context &C, const std::string &Text, const char *Options) {
  cl::Program P(C, Text);
  P.build(Options);
  return cl::Kernel(P, "k");
}

// Faults.

void doesNotDivide(cl::Context &C, cl::CommandQueue &Q, const std::string &Text) {
  cl::Kernel K = build(C, Text, "");
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(100), cl::NDRange(16));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size 16 does not divide the global size 100{{.*}}[opencl-work-size]
}

void localOfFewerDimensions(cl::CommandQueue &Q, cl::Kernel &K) {
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(8, 8), cl::NDRange(0, 8));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size in dimension 0 is 0{{.*}}[opencl-work-size]
}

void swappedWithOffset(cl::CommandQueue &Q, cl::Kernel &K) {
  Q.enqueueNDRangeKernel(K, cl::NDRange(Count), cl::NullRange);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 0 dimensions, which is an error{{.*}}[opencl-work-size]
}

void shortVector() {
  std::vector<size_t> All(1, 8);
  clEnqueueNDRangeKernel(Queue, Kernel, 2, NULL, All.data(), nullptr, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 2 dimensions, but 'All' holds only 1{{.*}}[opencl-work-size]
}

// Legal look-alikes.

void ranges(cl::Context &C, cl::CommandQueue &Q, const std::string &Text) {
  cl::Kernel K = build(C, Text, "");
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(101));
  Q.enqueueNDRangeKernel(K, cl::NDRange(0, 0), cl::NDRange(64, 8), cl::NDRange(16, 1));
  Q.enqueueNDRangeKernel(K, 0, 64, 16);
}

void nonUniform(cl::Context &C, cl::CommandQueue &Q, const std::string &Text) {
  std::string Options = "-w";
  Options += " -cl-std=CL2.0";
  Q.enqueueNDRangeKernel(build(C, Text, Options.c_str()), cl::NullRange, 100, 16);
}

void assignedLater(cl::CommandQueue &Q, cl::Kernel &K, bool Flat) {
  cl::NDRange All;
  All = Flat ? cl::NDRange(64) : cl::NDRange(8, 8);
  Q.enqueueNDRangeKernel(K, cl::NullRange, All);
}

void editedInPlace(cl::Context &C, cl::CommandQueue &Q, const std::string &Text) {
  cl::NDRange All(100);
  All.get()[0] = 112;
  Q.enqueueNDRangeKernel(build(C, Text, ""), cl::NullRange, All, 16);
}

void containers() {
  std::vector<size_t> All = {8};
  All.push_back(8);
  std::array<size_t, 2> Group{};
  Group.fill(4);
  clEnqueueNDRangeKernel(Queue, Kernel, All.size(), NULL, All.data(), Group.data(), 0, NULL, NULL);
}
