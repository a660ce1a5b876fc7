// RUN: %expect wait-list %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void defaultEvent(cl::CommandQueue &Q) {
  std::vector<cl::Event> List(1);
  Q.enqueueMarkerWithWaitList(&List);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is null, which is no event{{.*}}[opencl-wait-list]
}

void rawCallWithEmptyVector() {
  std::vector<cl_event> List;
  clWaitForEvents(List.size(), List.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clWaitForEvents is given no event{{.*}}[opencl-wait-list]
}

// Legal look-alikes.

void emptyVector(cl::CommandQueue &Q) {
  std::vector<cl::Event> List;
  Q.enqueueMarkerWithWaitList(&List);
}

void reusesWrapper(cl::CommandQueue &Q) {
  std::vector<cl::Event> List(1);
  Q.enqueueMarkerWithWaitList(nullptr, &List[0]);
  Q.enqueueMarkerWithWaitList(&List, &List[0]);
}
