// RUN: %expect blocking-callback %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <thread>

// Faults.

void lambda(cl::Event &E, cl::CommandQueue &Q) {
  auto Then = [](cl_event, cl_int, void *Data) {
    static_cast<cl::CommandQueue *>(Data)->finish();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-blocking-callback]
  };
  E.setCallback(CL_COMPLETE, Then, &Q);
}

struct Stage {
  void start(cl::Event &E) { E.setCallback(CL_COMPLETE, &Stage::done, this); }
  static void CL_CALLBACK done(cl_event, cl_int, void *Self) {
    static_cast<Stage *>(Self)->fetch();
  }
  void fetch() {
    Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-blocking-callback]
  }
  cl::CommandQueue Q;
  cl::Buffer B;
  int Out[Count];
};

static void CL_CALLBACK copies(cl_event, cl_int, void *Data) {
  std::vector<int> Out(Count);
  cl::copy(*static_cast<cl::Buffer *>(Data), Out.begin(), Out.end());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-blocking-callback]
}

void copyBlocks(cl::Event &E, cl::Buffer &B) { E.setCallback(CL_COMPLETE, copies, &B); }

// Legal look-alikes.

static void CL_CALLBACK wraps(cl_event, cl_int, void *Data) {
  cl::CommandQueue Q(static_cast<cl_command_queue>(Data), true);
  cl::Context C = Q.getInfo<CL_QUEUE_CONTEXT>();
  cl::CommandQueue Copy = Q, Empty;
  Copy.flush();
}

void wrapsHandles(cl::Event &E) { E.setCallback(CL_COMPLETE, wraps, Queue); }

static void CL_CALLBACK delegates(cl_event, cl_int, void *) {
  std::thread([] { clFinish(Queue); }).detach();
}

void handsToThread(cl::Event &E) { E.setCallback(CL_COMPLETE, delegates); }
