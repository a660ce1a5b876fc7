// RUN: %expect kernel-never-launched %s

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

void launchesTheFirstAgain(cl::Program &P, cl::CommandQueue &Q, cl::Buffer &Data) {
  cl::Kernel Fill(P, "fill"), Scale(P, "scale");
  Fill.setArg(0, Data);
  Q.enqueueNDRangeKernel(Fill, cl::NullRange, 64);
  Scale.setArg(0, Data);
  Q.enqueueNDRangeKernel(Fill, cl::NullRange, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fill' is launched again with the same arguments, and 'scale', which has just got its own, never is{{.*}}[opencl-kernel-never-launched]
}

void launchesEach(cl::Program &P, cl::CommandQueue &Q, cl::Buffer &Data) {
  cl::Kernel Fill(P, "fill"), Scale(P, "scale");
  Fill.setArg(0, Data);
  Q.enqueueNDRangeKernel(Fill, cl::NullRange, 64);
  Scale.setArg(0, Data);
  for (const cl::Kernel &Each : {Fill, Scale})
    Q.enqueueNDRangeKernel(Each, cl::NullRange, 64);
}
