// RUN: %expect wait-list %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void neverFilled(cl::CommandQueue &Q, cl::Kernel &K) {
  std::vector<cl::Event> All;
  Q.enqueueNDRangeKernel(K, cl::NullRange, 8, cl::NullRange, &All);
  cl::Event::waitForEvents(All);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: waitForEvents is given no event to wait for, which is an error{{.*}}[opencl-wait-list]
}

void clearedFirst(std::vector<cl::Event> &All) {
  All.clear();
  cl::WaitForEvents(All);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: WaitForEvents is given no event to wait for, which is an error{{.*}}[opencl-wait-list]
}

// Legal look-alikes.

void filledInLoop(cl::CommandQueue &Q, cl::Kernel &K, int N) {
  std::vector<cl::Event> All;
  for (int I = 0; I < N; ++I) {
    All.emplace_back();
    Q.enqueueNDRangeKernel(K, cl::NullRange, 8, cl::NullRange, nullptr, &All.back());
  }
  cl::Event::waitForEvents(All);
}

void guarded() {
  std::vector<cl::Event> All;
  if (!All.empty())
    cl::Event::waitForEvents(All);
}

void submit(std::vector<cl::Event> *);
void filledElsewhere(std::vector<cl::Event> &Others) {
  std::vector<cl::Event> One, Two, Three, Four;
  submit(&One);
  cl::Event::waitForEvents(One);
  Two.insert(Two.end(), Others.begin(), Others.end());
  cl::Event::waitForEvents(Two);
  Three.swap(Others);
  cl::Event::waitForEvents(Three);
  std::copy(One.begin(), One.end(), std::back_inserter(Four));
  cl::Event::waitForEvents(Four);
}
