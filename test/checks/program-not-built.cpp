// RUN: %expect program-not-built %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <string>
#include <vector>

// Faults.

void fromSource(cl::Context &C, const std::string &Text) {
  cl::Program P(C, Text);
  cl::Kernel K(P, "k");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has not been built{{.*}}[opencl-program-not-built]
}

void fromBinary(cl::Context &C, std::vector<cl::Device> &All, cl::Program::Binaries &Bits) {
  cl::Program P(C, All, Bits);
  cl::Kernel K(P, "k");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has not been built{{.*}}[opencl-program-not-built]
}

// Legal look-alikes.

void builtByConstructor(cl::Context &C, const std::string &Text, bool Now) {
  cl::Kernel First(cl::Program(C, Text, true), "k");
  cl::Program P(C, Text, Now);
  if (!Now)
    P.build();
  cl::Kernel Second(P, "k");
}

void builtThroughCopy(cl::Context &C, const std::string &Text, cl::Device &D) {
  cl::Program P(C, Text), Copy = P;
  Copy.build({D});
  cl::Kernel K(P, "k");
}

void builtThroughHandle(cl::Context &C, const std::string &Text) {
  cl::Program P(C, Text);
  clBuildProgram(P(), 1, &Device, "", NULL, NULL);
  cl::Kernel K(P, "k");
}

void builtInTry(cl::Context &C, const std::string &Text) {
  cl::Program P(C, Text);
  try {
    P.build();
  } catch (...) {
    puts("failed");
  }
  cl::Kernel K(P, "k");
}

void builtIn(cl::Context &C, std::vector<cl::Device> &All) {
  cl::Program P(C, All, std::string("k"));
  cl::Kernel K(P, "k");
}

void linked(cl::Context &C, const std::string &Text) {
  cl::Program A(C, Text), B(C, Text);
  A.compile();
  B.compile();
  cl::Kernel K(cl::linkProgram(A, B), "k");
}
