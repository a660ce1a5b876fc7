// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Temporaries in default arguments, and those extended through a member.
#include "Inputs/probes.h"
#include <utility>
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

void extended(cl_mem b) {
  const View &v = View(b);
  v.p[0] = 1;
  int *const &p = View(b).p;
  p[0] = 1;
}

static int peek(cl_mem b, const View &v = View(nullptr)) { return v.p[0]; }
int defaultArgument(cl_mem b) { return peek(b) + peek(b); }
