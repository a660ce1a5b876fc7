// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++11
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++17
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++20
// A program's own wrappers round the handles.
#include "Inputs/probes.h"

#include <atomic>
#include <utility>
#include <vector>

template <class T, cl_int (*Retain)(T), cl_int (*Release)(T)> class Handle {
  T h = nullptr;

public:
  Handle() = default;
  Handle(T h) : h(h) {}
  Handle(const Handle &o) : h(o.h) {
    if (h)
      Retain(h);
  }
  ~Handle() {
    if (h)
      Release(h);
  }
  Handle &operator=(Handle o) {
    std::swap(h, o.h);
    return *this;
  }
  T *operator&() { return &h; }
  operator T() const { return h; }
};
using Memory = Handle<cl_mem, clRetainMemObject, clReleaseMemObject>;
using Event = Handle<cl_event, clRetainEvent, clReleaseEvent>;

void copies() {
  Memory a = CREATE(), b = a, c;
  c = b;
  a = CREATE();
  a = a;
}

void converts() {
  Memory m = CREATE();
  int *p = MAP(m);
  UNMAP(m, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void filledThroughAddress(int n) {
  while (n--) {
    Event e;
    MARK(&e);
    clWaitForEvents(1, &e);
  }
}

void filledTwice() {
  Event e;
  MARK(&e);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  MARK(&e);
}

void reassigned(int n) {
  Memory m;
  while (n--)
    m = CREATE();
}

void swapped(int n) {
  Memory a = CREATE(), b = CREATE();
  while (n--)
    std::swap(a, b);
}

void inArray(int n) {
  Event e[8];
  for (int i = 0; i < n; i++)
    MARK(&e[i]);
}

void inVector(int n) {
  std::vector<Memory> v;
  for (int i = 0; i < n; i++) {
    Memory m = CREATE();
    v.push_back(m);
  }
  std::vector<Event> e(2);
  MARK(&e[0]);
  MARK(&e[1]);
}

void resized() {
  std::vector<Memory> v;
  v.resize(2);
  v[0] = CREATE();
  v.clear();
}

void intoCaller(Memory &out) {
  Memory m = CREATE();
  out = m;
}

struct Elsewhere {
  cl_mem m;
  ~Elsewhere();
};
void unseenDestructor() {
  Elsewhere e;
  e.m = CREATE();
}

struct Block {
  std::atomic<int> uses{1};
  cl_mem m = CREATE();
};
struct Counted {
  Block *b = new Block;
  Counted() {}
  Counted(const Counted &o) : b(o.b) { ++b->uses; }
  ~Counted() {
    if (b->uses.fetch_sub(1) == 1) {
      RELEASE(b->m);
      delete b;
    }
  }
};
void atomicCount() { Counted a, b = a; }

struct Mirror {
  cl_mem b;
  int *p;
  bool onHost;
  void log();
  int *host() {
    if (!onHost)
      p = MAP(b);
    onHost = true;
    return p;
  }
  void device() {
    if (onHost)
      UNMAP(b, p);
    onHost = false;
  }
};
void lazyMirror(Mirror &m, int n) {
  while (n--) {
    m.host()[0] = n;
    m.device();
    m.log();
  }
}
