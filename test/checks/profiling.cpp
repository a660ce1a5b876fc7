// RUN: %expect profiling %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

cl_ulong plainQueue(cl::Context &C, cl::Device &D, cl::Kernel &K) {
  cl::CommandQueue Q(C, D);
  cl::Event E;
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count), cl::NullRange, nullptr, &E);
  E.wait();
  return E.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'E' has no timestamps{{.*}}[opencl-profiling]
}

cl_ulong doesNotWait(cl::Context &C, cl::Kernel &K) {
  cl::CommandQueue Q(C, CL_QUEUE_PROFILING_ENABLE);
  cl::KernelFunctor<> Step(K);
  cl::Event E = Step(cl::EnqueueArgs(Q, cl::NDRange(Count)));
  cl_ulong Time;
  E.getProfilingInfo(CL_PROFILING_COMMAND_END, &Time);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'E' is asked for a timestamp{{.*}}[opencl-profiling]
  return Time;
}

// Legal look-alikes.

cl_ulong scopedEnum(cl::Context &C, cl::Device &D, cl::Buffer &B) {
  cl::CommandQueue Q(C, D, cl::QueueProperties::Profiling | cl::QueueProperties::OutOfOrder);
  std::vector<cl::Event> Events(4);
  for (cl::Event &E : Events)
    Q.enqueueFillBuffer(B, 0, 0, Size, nullptr, &E);
  cl::Event::waitForEvents(Events);
  return Events.back().getProfilingInfo<CL_PROFILING_COMMAND_END>();
}

cl_ulong replacesQueue(cl::Context &C, cl::Buffer &B) {
  cl::CommandQueue Q(C);
  Q = cl::CommandQueue(C, CL_QUEUE_PROFILING_ENABLE);
  cl::Event E;
  Q.enqueueFillBuffer(B, 0, 0, Size, nullptr, &E);
  Q.finish();
  return E.getProfilingInfo<CL_PROFILING_COMMAND_END>();
}

cl_ulong polls(cl::CommandQueue &Q, cl::Buffer &B) {
  cl::Event E;
  Q.enqueueFillBuffer(B, 0, 0, Size, nullptr, &E);
  Q.flush();
  while (E.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() != CL_COMPLETE)
    continue;
  return E.getProfilingInfo<CL_PROFILING_COMMAND_END>();
}
