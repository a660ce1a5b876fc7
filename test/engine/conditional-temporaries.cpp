// RUN: %expect uninitialized-handle,leak,double-release,use-after-release %s
// A temporary is destroyed on the paths that made it, and on no others.
#include "Inputs/probes.h"

struct Buffer {
  cl_mem raw;
  Buffer() : raw(CREATE()) {}
  Buffer(const Buffer &other) : raw(other.raw) { clRetainMemObject(raw); }
  ~Buffer() { RELEASE(raw); }
  bool fits() const { return raw; }
};

static void look(const Buffer &) {}

void either(bool own) {
  Buffer kept;
  for (int round = 0; round < 2; ++round)
    look(own ? kept : Buffer());
}

bool second_operand(bool wanted) { return wanted && Buffer().fits(); }

void outlived(bool own) {
  Buffer kept;
  const cl_mem raw = (own ? kept : Buffer()).raw;
  clRetainMemObject(raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-release]
  RELEASE(raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
}
