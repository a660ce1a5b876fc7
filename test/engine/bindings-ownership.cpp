// RUN: %expect use-after-unmap,missing-unmap,leak %s
// The C++ bindings own their handles, and share them with the C API by their own rules.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include "Inputs/probes.h"

#include <CL/opencl.hpp>
#include <memory>

void owned(cl::Context &c) {
  cl::Buffer a(c, CL_MEM_READ_WRITE, 256), b = a, d;
  d = std::move(b);
  a = cl::Buffer(c, CL_MEM_READ_WRITE, 256);
}

void adopted() {
  cl::Buffer a(CREATE()), b;
  b = CREATE();
}

void retainedToo() {
  cl_mem m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  cl::Buffer a(m, true);
}

void retainedAndReleased() {
  cl_mem m = CREATE();
  cl::Buffer a(m, true);
  RELEASE(m);
}

void storedThroughCall() {
  cl::Buffer a;
  a() = CREATE();
  cl::Event e;
  MARK(&e());
  e.wait();
}

cl_mem handedToC(cl::Context &c) {
  cl::Buffer a(c, CL_MEM_READ_WRITE, 256);
  clRetainMemObject(a());
  return a.get();
}

void eventsReused(cl::CommandQueue &q, int n) {
  cl::Event e;
  std::vector<cl::Event> all;
  while (n--) {
    q.enqueueMarkerWithWaitList(&all, &e);
    all.push_back(e);
  }
  cl::Event::waitForEvents(all);
}

void adoptedInVector() {
  std::vector<cl::Buffer> v;
  v.emplace_back(CREATE());
  v.push_back(cl::Buffer(CREATE()));
}

void rawEventsInVector(int n) {
  std::vector<cl::Event> v(n);
  for (auto &e : v)
    MARK(&e());
}

struct Holder {
  cl::Buffer b;
  explicit Holder(cl_mem m) : b(m) {}
};
void asMember() {
  Holder h(CREATE()), copy = h;
  auto heap = std::make_shared<Holder>(CREATE());
}
