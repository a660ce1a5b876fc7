// RUN: %expect missing-flush %s

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void blocksOnOtherQueue(cl::Context &C, cl::Device &D, cl::Kernel &K, cl::Buffer &Data, int *Out) {
  cl::CommandQueue Compute(C, D), Copy(C, D);
  cl::Event Done;
  Compute.enqueueNDRangeKernel(K, cl::NullRange, 64, cl::NullRange, nullptr, &Done);
  std::vector<cl::Event> Before{Done};
  Copy.enqueueReadBuffer(Data, CL_TRUE, 0, 256, Out, &Before);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: enqueueReadBuffer waits for a command on 'Compute', which has not been flushed, so it may never return{{.*}}[opencl-missing-flush]
}

void polls(cl::Context &C, cl::Device &D, cl::Kernel &K) {
  cl::CommandQueue Compute(C, D);
  cl::Event Done;
  Compute.enqueueNDRangeKernel(K, cl::NullRange, 64, cl::NullRange, nullptr, &Done);
  while (Done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) {}
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Done' is polled, but its queue has not been flushed{{.*}}[opencl-missing-flush]
}

// Legal look-alikes.

void flushes(cl::Context &C, cl::Device &D, cl::Kernel &K, cl::Buffer &Data, int *Out) {
  cl::CommandQueue Compute(C, D), Copy(C, D);
  cl::Event Done;
  Compute.enqueueNDRangeKernel(K, cl::NullRange, 64, cl::NullRange, nullptr, &Done);
  Compute.flush();
  std::vector<cl::Event> Before{Done};
  Copy.enqueueReadBuffer(Data, CL_TRUE, 0, 256, Out, &Before);
}

void flushesAndPolls(cl::Context &C, cl::Device &D, cl::Kernel &K) {
  cl::CommandQueue Compute(C, D);
  cl::Event Done;
  Compute.enqueueNDRangeKernel(K, cl::NullRange, 64, cl::NullRange, nullptr, &Done);
  Compute.flush();
  while (Done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) {}
}
