// RUN: %expect work-size %s

#include "Inputs/common.h"

#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void shortOffset(cl::CommandQueue &Q, cl::Kernel &K) {
  Q.enqueueNDRangeKernel(K, 0, cl::NDRange(8, 8));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the offset has 1 of the launch's 2 dimensions, and is 1 in the rest{{.*}}[opencl-work-size]
}

void builtAsOldVersion(cl::Context &C, cl::CommandQueue &Q, const std::string &Text) {
  cl::Program P(C, Text, true);
  Q.enqueueNDRangeKernel(cl::Kernel(P, "k"), cl::NullRange, 100, 16);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size 16 does not divide the global size 100{{.*}}[opencl-work-size]
}

// Legal look-alikes.

void offsets(cl::CommandQueue &Q, cl::Kernel &K, bool Flat) {
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(8, 8));
  Q.enqueueNDRangeKernel(K, cl::NDRange(0, 0, 0), cl::NDRange(8, 8));
  Q.enqueueNDRangeKernel(K, Flat ? cl::NDRange(0) : cl::NDRange(0, 0),
                         Flat ? cl::NDRange(8) : cl::NDRange(8, 8));
}

void builtAsNewVersion(cl::Context &C, cl::CommandQueue &Q, const std::string &Text) {
  cl::Program P(C, Text);
  P.build("-cl-std=CL2.0");
  Q.enqueueNDRangeKernel(cl::Kernel(P, "k"), cl::NullRange, 100, 16);
}
