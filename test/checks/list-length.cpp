// RUN: %expect list-length %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void shortVector() {
  std::vector<cl_platform_id> All(2);
  clGetPlatformIDs(4, All.data(), nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clGetPlatformIDs may write 4 entries, but 'All' holds only 2{{.*}}[opencl-list-length]
}

void onlyReserved(cl_uint N) {
  std::vector<cl_platform_id> All;
  All.reserve(N);
  clGetPlatformIDs(All.size(), All.data(), nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'All' is passed with a count of 0, which is an error{{.*}}[opencl-list-length]
}

// Legal look-alikes.

void resized() {
  cl_uint N;
  MUST(clGetPlatformIDs(0, nullptr, &N));
  std::vector<cl_platform_id> All;
  All.resize(N);
  clGetPlatformIDs(N, &All[0], nullptr);
}

void emptyMeansAll(cl_program P, cl::Program &Wrapped) {
  std::vector<cl_device_id> None;
  clBuildProgram(P, None.size(), None.data(), "", nullptr, nullptr);
  Wrapped.build(std::vector<cl::Device>());
}

void gathered(const std::vector<std::string> &Texts) {
  std::vector<const char *> Parts;
  for (const std::string &Each : Texts)
    Parts.push_back(Each.c_str());
  clCreateProgramWithSource(Context, Texts.size(), Parts.data(), nullptr, nullptr);
}
