// RUN: %expect use-after-unmap,missing-unmap,leak %s
// An inherited constructor of the bindings adopts the handle.
#include "Inputs/probes.h"
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

struct Derived : cl::Buffer {
  using cl::Buffer::Buffer;
  void make() { object_ = CREATE(); }
};
void asBase() {
  Derived a(CREATE()), b;
  b.make();
}
