// RUN: %expect queue-ordering %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void outOfOrder(cl::Context &C, cl::Device &D, cl::Buffer &B, int *In, int *Out) {
  cl::CommandQueue Q(C, D, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, In);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-queue-ordering]
}

void scopedEnum(cl::Context &C, cl::Device &D, cl::Buffer &B, int *Out) {
  cl::CommandQueue Q(C, D, cl::QueueProperties::OutOfOrder);
  Q.enqueueFillBuffer(B, 0, 0, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-queue-ordering]
}

struct Streams {
  explicit Streams(cl::Context &C) : Compute(C), Copy(C), Result(C, CL_MEM_WRITE_ONLY, Size) {}
  void run(cl::Kernel &K) {
    K.setArg(0, Result);
    Compute.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  }
  void fetch(int *Out) {
    Copy.enqueueReadBuffer(Result, CL_TRUE, 0, Size, Out);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-queue-ordering]
  }
  cl::CommandQueue Compute, Copy;
  cl::Buffer Result;
};

void acrossMethods(cl::Context &C, cl::Kernel &K, int *Out) {
  Streams S(C);
  S.run(K);
  S.fetch(Out);
}

// Legal look-alikes.

void waitLists(cl::Context &C, cl::Buffer &B, int *In, int *Out) {
  cl::CommandQueue Q(C, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl::Event E;
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, In, nullptr, &E);
  std::vector<cl::Event> After{E};
  Q.enqueueReadBuffer(B, CL_FALSE, 0, Size, Out, &After, &E);
  After.push_back(E);
  Q.enqueueFillBuffer(B, 0, 0, Size, &After);
  Q.enqueueBarrierWithWaitList();
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
}

void copyOfOneQueue(cl::Context &C, cl::Buffer &B, int *Out) {
  cl::CommandQueue Q(C), Same = Q;
  Q.enqueueFillBuffer(B, 0, 0, Size);
  Same.enqueueReadBuffer(B, CL_TRUE, 0, Size, Out);
}

void functorEvents(cl::Context &C, cl::Kernel &K, cl::Buffer &B, int *Data) {
  cl::CommandQueue Q(C, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl::KernelFunctor<cl::Buffer> Step(K);
  cl::Event Wrote;
  Q.enqueueWriteBuffer(B, CL_FALSE, 0, Size, Data, nullptr, &Wrote);
  std::vector<cl::Event> After{Step(cl::EnqueueArgs(Q, Wrote, cl::NDRange(Count)), B)};
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Data, &After);
}
