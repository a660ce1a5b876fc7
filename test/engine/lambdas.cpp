// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++11
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++17
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++20
// Lambdas, std::function and templates.
#include "Inputs/probes.h"

#include <algorithm>
#include <functional>
#include <mutex>
#include <thread>

void later(std::function<void()>);

void byReference(cl_mem b) {
  int *p = nullptr;
  auto close = [&] { UNMAP(b, p); };
  p = MAP(b);
  close();
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void byValue(cl_mem b) {
  int *p = MAP(b);
  auto first = [=] {
    return p[0];
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
  };
  UNMAP(b, p);
  first();
}

void neverCalled() {
  cl_mem m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  auto drop = [m] { RELEASE(m); };
}

template <class F> struct Deferred {
  F f;
  ~Deferred() { f(); }
};
template <class F> Deferred<F> defer(F f) { return {f}; }
void scopeGuard(cl_mem b) {
  int *p = MAP(b);
  auto &&guard = defer([&] { UNMAP(b, p); });
  p[0] = 1;
}

void erased(cl_mem b) {
  int *p = MAP(b);
  std::function<void()> close = [&] { UNMAP(b, p); };
  close();
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void assigned() {
  cl_mem m = CREATE();
  std::function<void()> f;
  f = [=] { RELEASE(m); };
  if (f)
    f();
}

void tested() {
  cl_mem m = CREATE();
  std::function<void()> f = [=] { RELEASE(m); };
  if (f)
    f();
}

void handedOver() {
  cl_mem m = CREATE();
  later([m] { RELEASE(m); });
}

void bound() {
  auto f = std::bind(clReleaseMemObject, CREATE());
  f();
}

void forEach() {
  cl_mem m[] = {CREATE(), CREATE()};
  std::for_each(m, m + 2, clReleaseMemObject);
}

void onThread() {
  cl_mem m = CREATE();
  std::thread([&] { RELEASE(m); }).join();
}

void callOnce(cl_mem b, std::once_flag &flag) {
  int *p = MAP(b);
  std::call_once(flag, [&] { UNMAP(b, p); });
}

inline void releaseAll() {}
template <class... Rest> void releaseAll(cl_mem m, Rest &&...rest) {
  RELEASE(m);
  releaseAll(std::forward<Rest>(rest)...);
}
void pack() { releaseAll(CREATE(), CREATE(), CREATE()); }

template <bool Keep> void maybe() {
  cl_mem m = CREATE();
  if (!Keep)
    RELEASE(m);
}
template void maybe<false>();

struct Job {
  cl_mem m;
  void run() {
    m = CREATE();
    [this] { [&] { RELEASE(m); }(); }();
  }
};
void nestedThis() { Job().run(); }

struct Guard {
  std::function<void()> f;
  template <class F> Guard(F g) : f(std::move(g)) {}
  ~Guard() {
    if (f)
      f();
  }
};
void guarded(cl_mem b) {
  int *p = MAP(b);
  Guard g([&] { UNMAP(b, p); });
  p[0] = 1;
}

void recursiveLambda() {
  cl_mem m = CREATE();
  std::function<void(int)> f = [&](int n) {
    if (n)
      f(n - 1);
    else
      RELEASE(m);
  };
  f(3);
}

static void drop(cl_mem m) { RELEASE(m); }
void functionReference() {
  void (&f)(cl_mem) = drop;
  f(CREATE());
  std::function<void(cl_mem)> g = drop;
  g(CREATE());
}
