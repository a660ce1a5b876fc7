// RUN: %expect host-ptr-flags,wait-list %s

#include "Inputs/common.h"
#include <vector>

cl_mem fromVectorOfAnyLength(size_t N) {
  std::vector<float> Data(N);
  return clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, N * sizeof(float), Data.data(), NULL);
}

cl_mem fromEmptyVector() {
  std::vector<float> Data;
  return clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data.data(), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} it is null{{.*}}[opencl-host-ptr-flags]
}

static void after(std::vector<cl_event> Events) {
  clEnqueueMarkerWithWaitList(Queue, Events.size(), Events.data(), NULL);
}

void copiesEmptyWaitList() {
  const std::vector<cl_event> None;
  after(None);
}
