// RUN: %expect use-after-unmap,missing-unmap,leak %s
// unique_ptr with each kind of deleter.
#include "Inputs/probes.h"
#include <functional>
#include <memory>
struct Releaser {
  void operator()(cl_mem m) const { RELEASE(m); }
};
using Unique = std::unique_ptr<_cl_mem, Releaser>;

void functor() {
  Unique a(CREATE());
  a.reset(CREATE());
  Unique b = std::move(a);
  b = Unique(CREATE());
}

void released() {
  cl_mem m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  Unique a(m);
  a.release();
}

void functionPointer() {
  std::unique_ptr<_cl_mem, decltype(&clReleaseMemObject)> a(CREATE(), clReleaseMemObject);
}

void erasedDeleter() {
  std::unique_ptr<_cl_mem, std::function<void(cl_mem)>> a(CREATE(), [](cl_mem m) { RELEASE(m); });
}

void unmapsOnReset(cl_mem b) {
  auto close = [b](int *p) { UNMAP(b, p); };
  int *raw = MAP(b);
  std::unique_ptr<int[], decltype(close)> p(raw, close);
  p[0] = 1;
  p.reset();
  raw[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}
