// RUN: %expect repeated-setup %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <string>

static void launch(cl::CommandQueue &Q, cl::Program &P) {
  cl::Kernel K(P, "step");
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  Q.finish();
}

// Faults.

void buildsEachRound(cl::Context &C, cl::CommandQueue &Q, const std::string &Source, int N) {
  for (int I = 0; I < N; ++I) {
    cl::Program P(C, Source);
    P.build();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the same source{{.*}}[opencl-repeated-setup]
    launch(Q, P);
  }
}

// Legal look-alikes.

void tunes(cl::Context &C, cl::CommandQueue &Q, const std::string &Source) {
  for (int Tile : {4, 8, 16}) {
    cl::Program P(C, Source);
    P.build(("-DTILE=" + std::to_string(Tile)).c_str());
    launch(Q, P);
  }
}

void sourceGrows(cl::Context &C, cl::CommandQueue &Q, std::string Source, int N) {
  for (int I = 0; I < N; ++I) {
    Source += "\n";
    cl::Program P(C, Source, true);
    launch(Q, P);
  }
}

void eachDevice(cl::Context &C, cl::CommandQueue &Q, std::vector<cl::Device> &Devices,
                const std::string &Source) {
  for (cl::Device &D : Devices) {
    cl::Context Own(D);
    cl::Program P(C, Source);
    P.build({D});
    launch(Q, P);
  }
}

void wrapsContext(cl::CommandQueue &Q, int N) {
  for (int I = 0; I < N; ++I) {
    cl::Context Wrapped(Context, true), Default = cl::Context::getDefault();
    cl::Context Queried = Q.getInfo<CL_QUEUE_CONTEXT>();
  }
}
