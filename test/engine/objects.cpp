// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++11
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++17
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++20
// Constructors, destructors, temporaries, moves and inheritance.
#include "Inputs/probes.h"

#include <new>
#include <utility>

struct View {
  cl_mem b;
  int *p;
  explicit View(cl_mem b) : b(b), p(MAP(b)) {}
  View(View &&o) : b(o.b), p(o.p) { o.p = nullptr; }
  View &operator=(View &&o) {
    std::swap(b, o.b);
    std::swap(p, o.p);
    return *this;
  }
  ~View() {
    if (p)
      UNMAP(b, p);
  }
};

void scope(cl_mem b) {
  int *p;
  {
    View v(b);
    p = v.p;
    p[0] = 1;
  }
  p[1] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void temporary(cl_mem b) {
  View(b).p[0] = 1;
  int *p = View(b).p;
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void conditionalTemporary(cl_mem b, bool c) {
  if (c && View(b).p[0])
    puts("set");
  int n = c ? View(b).p[0] : 0;
}

void conditionalObject(cl_mem a, cl_mem b, bool c) {
  View v = c ? View(a) : View(b);
  v.p[0] = 1;
  const View &w = c ? View(b) : View(a);
  w.p[0] = 1;
}

static View named(cl_mem b) {
  View v(b);
  v.p[0] = 0;
  return v;
}
void returned(cl_mem b) {
  View v = named(b);
  v.p[1] = 1;
  v = named(b);
  v.p[1] = 2;
}

static void consume(View v) { v.p[0] = 1; }
void movedAway(cl_mem b) {
  View v(b);
  int *p = v.p;
  consume(std::move(v));
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void placement(cl_mem b) {
  alignas(View) char room[sizeof(View)];
  View *v = new (room) View(b);
  v->p[0] = 1;
  v->~View();
}

void aggregate(cl_mem a, cl_mem b) {
  struct Two {
    View x, y;
  } t{View(a), View(b)};
  View list[2] = {View(a), View(b)};
  t.y.p[0] = list[1].p[0];
}

void conditionVariable(cl_mem b, int n) {
  struct Guard : View {
    using View::View;
    explicit operator bool() const { return p[0]; }
  };
  while (Guard g{b})
    if (!n--)
      break;
}

struct Owner {
  cl_mem m = CREATE();
  Owner() {}
  explicit Owner(int) : Owner() {}
  virtual ~Owner() { RELEASE(m); }
};
struct Named {
  const char *name;
  virtual ~Named() {}
};
struct Both : Named, Owner {
  cl_mem own = CREATE();
  ~Both() override { RELEASE(own); }
};
struct Left : virtual Owner {};
struct Right : virtual Owner {};
struct Diamond : Left, Right {};

void delegating() { Owner o(1); }
void secondBase() { Both o; }
void diamond() { Diamond d; }
void array(int n) {
  Owner few[3], many[100];
  delete[] new Owner[n];
}
void staticObject() { static Owner o; }
Owner global;

struct Closer {
  virtual void close(cl_mem, int *) {}
};
struct Unmapper : Closer {
  void close(cl_mem b, int *p) override { UNMAP(b, p); }
};
void virtualCall(cl_mem b) {
  Unmapper u;
  Closer &c = u;
  int *p = MAP(b);
  c.close(b, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void unknownOverride(Closer &c, cl_mem b) { c.close(b, MAP(b)); }

void memberPointers(cl_mem b) {
  Unmapper u;
  void (Closer::*f)(cl_mem, int *) = &Closer::close;
  (u.*f)(b, MAP(b));
  struct S {
    cl_mem m;
  } s;
  cl_mem S::*field = &S::m;
  s.*field = CREATE();
  RELEASE(s.m);
}

struct Counted {
  int uses = 1;
  cl_mem m = CREATE();
  void drop() {
    if (--uses == 0)
      delete this;
  }
  ~Counted() { RELEASE(m); }
};
void deletesItself() {
  Counted *c = new Counted;
  c->uses++;
  c->drop();
  c->drop();
}

void noDestructor() {
  struct Plain {
    cl_mem m;
  } s;
  s.m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
}

struct Base {
  cl_mem m;
  virtual ~Base() {}
  virtual void close() = 0;
  void run() {
    m = CREATE();
    close();
  }
};
struct Impl : Base {
  void close() override { RELEASE(m); }
};
void templateMethod() {
  Impl i;
  i.run();
}

void downcast() {
  Impl i;
  Base *b = &i;
  b->m = CREATE();
  if (auto *d = dynamic_cast<Impl *>(b))
    d->close();
}

template <class D> struct Crtp {
  void end() { static_cast<D *>(this)->close(); }
  int pad;
};
struct First {
  virtual ~First() {}
  long x;
};
struct User : First, Crtp<User> {
  cl_mem m = CREATE();
  void close() { RELEASE(m); }
};
void crtp() {
  User u;
  u.end();
}

struct Widget {
  explicit Widget(void *parent);
};
struct Child : Widget {
  cl_mem m;
  Child(void *parent) : Widget(parent), m(CREATE()) {}
  ~Child() { RELEASE(m); }
};
void ownedByParent(void *parent) { new Child(parent); }

void conditionalLvalue(bool c) {
  cl_mem a = nullptr, b = nullptr;
  (c ? a : b) = CREATE();
  RELEASE(c ? a : b);
}
