// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++11
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++17
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++20
// Forms of try and throw. A handler that no throw in sight leads to starts from an unknown state.
#include "Inputs/probes.h"

#include <stdexcept>

void work();
static void check(cl_int e) {
  if (e)
    throw std::runtime_error("OpenCL");
}

void afterChecks(cl_mem b) {
  cl_int e;
  int *p = TRY_MAP(b, &e);
  check(e);
  check(UNMAP(b, p));
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void rethrown() {
  cl_mem m = CREATE();
  try {
    work();
  } catch (...) {
    RELEASE(m);
    throw;
  }
  RELEASE(m);
}

void caughtHere(cl_mem b, int n) {
  int *p = MAP(b);
  try {
    if (n < 0)
      throw n;
    p[0] = n;
  } catch (int) {
    p[0] = 0;
  }
  UNMAP(b, p);
}

void insideHandler(cl_mem b) {
  try {
    work();
  } catch (const std::exception &) {
    int *p = MAP(b);
    UNMAP(b, p);
    p[0] = 1;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
  }
}

void flagAcrossHandler(bool scratch) {
  cl_mem m = nullptr;
  try {
    work();
  } catch (...) {
    scratch = false;
  }
  if (scratch)
    m = CREATE();
  if (scratch)
    RELEASE(m);
}

void throwOperand(bool ok) {
  cl_mem m = ok ? CREATE() : throw 1;
  RELEASE(m);
}

void retried() {
  for (int i = 0; i < 3; i++) {
    cl_mem m = CREATE();
    try {
      work();
      RELEASE(m);
      return;
    } catch (...) {
      RELEASE(m);
    }
  }
}

struct Session {
  cl_mem m;
  Session() try : m(CREATE()) { work(); } catch (...) {
  }
  ~Session() { RELEASE(m); }
};
void functionTryBlock() { Session s; }
