// RUN: %expect program-source %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <fstream>
#include <sstream>

// Faults.

cl_program temporarySum(const std::string &Body) {
  const char *Text = ("#define N 1\n" + Body).c_str();
  return clCreateProgramWithSource(Context, 1, &Text, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source is in memory that no longer exists{{.*}}[opencl-program-source]
}

static const char *generate() {
  std::string All = "kernel void k() {}";
  return All.c_str();
}
cl_program stringOfReturnedFunction() {
  const char *Text = generate();
  return clCreateProgramWithSource(Context, 1, &Text, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source is in memory that no longer exists{{.*}}[opencl-program-source]
}

cl_program readWithoutZero(std::ifstream &In, size_t N) {
  char *Text = new char[N];
  In.read(Text, N);
  return clCreateProgramWithSource(Context, 1, (const char **)&Text, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source has no length, and nothing has put a zero after it{{.*}}[opencl-program-source]
}

void badOption(cl::Program &P) {
  P.build("-cl-mad-enabled");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: there is no build option '-cl-mad-enabled'{{.*}}[opencl-program-source]
}

cl::Kernel doesNotCompile(cl::Context &C) {
  cl::Program P(C, "kernel void k(global int *V) { *V = Missing; }");
  P.build();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program's source does not compile: use of undeclared identifier 'Missing'{{.*}}[opencl-program-source]
  return cl::Kernel(P, "k");
}

std::string load();
cl_program temporaryOfUnknownText() {
  const char *Text = load().c_str();
  return clCreateProgramWithSource(Context, 1, &Text, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source is in memory that no longer exists{{.*}}[opencl-program-source]
}

cl_program streamOfInnerBlock(std::ifstream &In) {
  const char *Text;
  {
    std::string All(std::istreambuf_iterator<char>(In), {});
    Text = All.c_str();
  }
  return clCreateProgramWithSource(Context, 1, &Text, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source is in memory that no longer exists{{.*}}[opencl-program-source]
}

// Legal look-alikes.

cl_program livingString() {
  const std::string &All = load();
  const char *Text = All.c_str();
  return clCreateProgramWithSource(Context, 1, &Text, nullptr, nullptr);
}

static cl_program create(const char *Text) {
  return clCreateProgramWithSource(Context, 1, &Text, nullptr, nullptr);
}
cl_program temporaryOutlivesCall(std::ostringstream &Out) { return create(Out.str().c_str()); }

cl_program stringOfOuterBlock(bool Custom) {
  std::string Kept;
  const char *Text = "kernel void k() {}";
  if (Custom) {
    std::string Loaded = "kernel void other() {}";
    Kept = Loaded;
    Text = Kept.c_str();
  }
  return create(Text);
}

cl::Program copiedFromTemporary(cl::Context &C) {
  std::string Copy;
  {
    std::string Inner = "kernel void k() {}";
    Copy = Inner.c_str();
  }
  create(Copy.c_str());
  return cl::Program(C, Copy);
}

cl::Program sourcesHoldCopies(cl::Context &C) {
  cl::Program::Sources All;
  {
    std::string Inner = "kernel void k() {}";
    All.push_back({Inner.c_str(), Inner.size()});
  }
  return cl::Program(C, All);
}

cl_program zeroedBlock(std::ifstream &In, size_t N) {
  char *Text = new char[N + 1]();
  In.read(Text, N);
  return create(Text);
}

cl_program outlivesItsCopy() {
  std::string All = load();
  const char *Text = All.c_str();
  {
    std::string Copy = All;
    puts(Copy.c_str());
  }
  return create(Text);
}
