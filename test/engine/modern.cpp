// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++17
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++20
// Range-for, structured bindings and other syntax of C++17.
#include "Inputs/probes.h"

#include <array>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>

struct View {
  cl_mem b;
  int *p;
};

void overArray() {
  cl_mem m[4];
  for (auto &x : m)
    x = CREATE();
  for (auto x : m)
    RELEASE(x);
}

void overCopies() {
  cl_mem m[2] = {};
  for (auto x : m)
    x = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
}

void overList() {
  cl_mem a = CREATE(), b = CREATE();
  for (cl_mem m : {a, b})
    RELEASE(m);
}

void boundFields(cl_mem b) {
  auto [buffer, p] = View{b, MAP(b)};
  UNMAP(buffer, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void boundPair(cl_mem b) {
  auto [buffer, p] = std::make_pair(b, MAP(b));
  UNMAP(buffer, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

static std::tuple<cl_mem, cl_mem, bool> two() { return {CREATE(), CREATE(), true}; }
void boundTuple() {
  auto [a, b, ok] = two();
  RELEASE(a);
  if (ok)
    RELEASE(b);
}

void tied() {
  cl_mem a, b;
  std::tie(a, b, std::ignore) = two();
  RELEASE(a);
  RELEASE(b);
}

void boundArray() {
  cl_mem m[2] = {CREATE(), CREATE()};
  auto [a, b] = m;
  RELEASE(a);
  RELEASE(b);
}

void optional(bool c) {
  std::optional<cl_mem> m;
  if (c)
    m = CREATE();
  if (m)
    RELEASE(*m);
}

void optionalAsCondition(const std::optional<int> &size) {
  cl_mem m = nullptr;
  if (size)
    m = CREATE();
  if (size.has_value())
    RELEASE(m);
}

void variant() {
  std::variant<int, cl_mem> v = CREATE();
  RELEASE(std::get<cl_mem>(v));
}

template <class... T> void releaseAll(T... m) { (RELEASE(m), ...); }
void folded() { releaseAll(CREATE(), CREATE()); }

void initStatement(cl_mem b) {
  if (int *p = MAP(b); p[0])
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-missing-unmap]
    UNMAP(b, p);
}

void genericLambda() {
  auto drop = [](auto &h) {
    if constexpr (sizeof h > 1)
      RELEASE(std::exchange(h, nullptr));
  };
  cl_mem m = CREATE();
  drop(m);
  [own = CREATE()]() mutable { RELEASE(own); }();
}
