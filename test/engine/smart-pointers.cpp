// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++11
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++17
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++20
// std::unique_ptr and std::shared_ptr, with and without deleters.
#include "Inputs/probes.h"

#include <memory>
#include <vector>

struct Releaser {
  void operator()(cl_mem m) const { RELEASE(m); }
};
struct Owner {
  cl_mem m = CREATE();
  ~Owner() { RELEASE(m); }
};

void ownedObject() {
  std::unique_ptr<Owner> a(new Owner);
  std::vector<std::unique_ptr<Owner>> v;
  v.push_back(std::move(a));
  v.emplace_back(new Owner);
}

void ownedArray() {
  std::unique_ptr<cl_mem[]> m(new cl_mem[2]);
  m[0] = CREATE();
  m[1] = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  RELEASE(m[0]);
}

void sharedHandle() {
  std::shared_ptr<_cl_mem> a(CREATE(), clReleaseMemObject);
  auto b = a;
  a.reset(CREATE(), Releaser());
}

void sharedSlot() {
  std::shared_ptr<cl_mem> a(new cl_mem, [](cl_mem *m) {
    RELEASE(*m);
    delete m;
  });
  *a = CREATE();
}

void sharedObject() {
  auto a = std::make_shared<Owner>();
  std::weak_ptr<Owner> w = a;
  RELEASE(a->m);
  a->m = CREATE();
}

void sharedMapping(cl_mem b) {
  std::shared_ptr<int> a(MAP(b), [b](int *p) { UNMAP(b, p); });
  auto c = a;
  a.reset();
  *c = 1;
}

void nullWithDeleter() {
  cl_mem m = CREATE();
  std::shared_ptr<void> guard(nullptr, [&](void *) { RELEASE(m); });
}

void uniqueCondition(const std::unique_ptr<int> &s) {
  cl_mem m = nullptr;
  if (s != nullptr)
    m = CREATE();
  if (s)
    RELEASE(m);
}

void uniqueBytes(cl_mem b) {
  std::unique_ptr<cl_mem> m(new cl_mem(CREATE()));
  RELEASE(*m);
}
