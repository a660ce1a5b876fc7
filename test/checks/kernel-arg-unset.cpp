// RUN: %expect kernel-arg-unset %s

#include "Inputs/kernels.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
static cl::Program built(const std::string &Source, const std::string &Options = "") {
  cl::Program P(cl::Context(Context, true), Source);
  P.build(Options.c_str());
  return P;
}

// Faults.

void forgotten(cl::CommandQueue &Q, cl::Buffer &B) {
  cl::Kernel K(built(R"(kernel void k(global int *V, int Length) {})"), "k");
  K.setArg(0, B);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 1, 'Length'{{.*}}[opencl-kernel-arg-unset]
  // CHECK: :[[@LINE-4]]:58: note: the parameter is declared here
}

void setOnATemporary(cl::CommandQueue &Q) {
  cl::Program P = built("kernel void k(int N) {}");
  cl::Kernel(P, "k").setArg(0, 1);
  Q.enqueueNDRangeKernel(cl::Kernel(P, "k"), cl::NullRange, cl::NDRange(Count));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 0{{.*}}[opencl-kernel-arg-unset]
}

void shortFunctor(cl::CommandQueue &Q, cl::Buffer &B) {
  cl::KernelFunctor<cl::Buffer> Run(built("kernel void k(global int *V, int N) {}"), "k");
  Run(cl::EnqueueArgs(Q, cl::NDRange(Count)), B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is launched without its argument 1{{.*}}[opencl-kernel-arg-unset]
}

// Legal look-alikes.

void copiesShareArguments(cl::CommandQueue &Q) {
  cl::Kernel K(built("kernel void k(int A, int B) {}"), "k"), Copy = K;
  Copy.setArg(0, 1);
  [K]() mutable { K.setArg(1, 2); }();
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
}

void restOfAFunctor(cl::CommandQueue &Q, cl::Buffer &B) {
  cl::KernelFunctor<cl::Buffer> Run(built("kernel void k(global int *V, int N) {}"), "k");
  Run.getKernel().setArg(1, 4);
  Run(cl::EnqueueArgs(Q, cl::NDRange(Count)), B);
}

void listOfBuffers(cl::CommandQueue &Q, const std::vector<cl::Buffer> &All) {
  cl::Kernel K(built("kernel void k(global int *A, global int *B) {}"), "k");
  int Index = 0;
  for (const cl::Buffer &Each : All)
    K.setArg(Index++, Each);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
}

void setThroughAContainer(cl::CommandQueue &Q) {
  cl::Program P = built("kernel void a(int N) {} kernel void b(int N) {}");
  cl::Kernel A(P, "a"), B(P, "b");
  std::vector<cl::Kernel> Both{A, B};
  for (cl::Kernel &Each : Both)
    Each.setArg(0, 1);
  Q.enqueueNDRangeKernel(B, cl::NullRange, cl::NDRange(Count));
}

void setThroughAList(cl::CommandQueue &Q) {
  cl::Program P = built("kernel void a(int N) {} kernel void b(int N) {}");
  cl::Kernel A(P, "a"), B(P, "b");
  for (cl::Kernel *Each : {&A, &B})
    Each->setArg(0, 1);
  Q.enqueueNDRangeKernel(B, cl::NullRange, cl::NDRange(Count));
}

void callback(cl::CommandQueue &Q, const std::function<void(cl::Kernel &)> &Bind) {
  cl::Kernel K(built("kernel void k(int N) {}"), "k");
  Bind(K);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
}

struct Filter {
  cl::Kernel K;
  virtual void bind() = 0;
  void run(cl::CommandQueue &Q);
};
void Filter::run(cl::CommandQueue &Q) {
  K = cl::Kernel(built("kernel void k(int N) {}"), "k");
  bind();
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
}
