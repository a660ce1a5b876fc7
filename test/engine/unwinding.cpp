// RUN: %expect use-after-unmap,missing-unmap,leak,double-release %s -- -std=c++11
// RUN: %expect use-after-unmap,missing-unmap,leak,double-release %s -- -std=c++20
// A throw is followed through destructors, to its handler or out of the root.
#include "Inputs/probes.h"

#include <stdexcept>

struct Owner {
  cl_mem Handle;
  int Tag = 0;
  explicit Owner(cl_mem Taken) : Handle(Taken) {}
  ~Owner() { RELEASE(Handle); }
};

struct Unmapper {
  cl_mem Buffer;
  int *View;
  ~Unmapper() { UNMAP(Buffer, View); }
};

static void require(bool Holds) {
  if (!Holds)
    throw std::out_of_range("argument");
}

void leavesMapped(cl_mem B, int Value) {
  int *P = MAP(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-missing-unmap]
  // CHECK: note: thrown here
  if (Value < 0)
    throw std::invalid_argument("value");
  *P = Value;
  UNMAP(B, P);
}

void skipsRelease(int Count) {
  cl_mem B = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  if (Count > 8)
    throw Count;
  RELEASE(B);
}

void releasesInHandlerToo(bool Fits) {
  cl_mem B = CREATE();
  try {
    Owner Held(B);
    require(Fits);
  } catch (const std::runtime_error &) {
  } catch (const std::logic_error &) {
    RELEASE(B);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
  }
}

int readsInHandler(cl_mem B, bool Fits) {
  int *P = MAP(B);
  try {
    const Unmapper Ends{B, P};
    require(Fits);
  } catch (...) {
    return *P;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
  }
  return 0;
}

// Legal look-alikes.

void ownersCleanUp(int Value) {
  const Owner Held(CREATE());
  const Unmapper Ends{Held.Handle, MAP(Held.Handle)};
  if (Value < 0)
    throw std::invalid_argument("value");
  *Ends.View = Value;
}

void otherHandlerReleases(bool Fits) {
  cl_mem B = CREATE();
  try {
    Owner Held(B);
    require(Fits);
  } catch (const std::runtime_error &) {
    RELEASE(B);
  }
}

void releasesAndThrowsOn(int Count) {
  cl_mem B = CREATE();
  try {
    if (Count > 8)
      throw Count;
  } catch (...) {
    RELEASE(B);
    throw;
  }
  RELEASE(B);
}

// What a callee throws is an error path, like a failed call.
void calleeThrows(bool Fits) {
  cl_mem B = CREATE();
  require(Fits);
  RELEASE(B);
}
