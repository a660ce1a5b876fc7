// setArg(0, NULL) passes 8 zero bytes, which is a null buffer.
// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
static cl::Program built(const std::string &Source, const std::string &Options = "") {
  cl::Program P(cl::Context(Context, true), Source);
  P.build(Options.c_str());
  return P;
}

void nullMacroForBuffer() {
  cl::Kernel K(built("kernel void k(global int *A) {}"), "k");
  K.setArg(0, NULL);
}
