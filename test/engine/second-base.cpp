// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Virtual calls and destructors through a second base.
#include "Inputs/probes.h"

struct First {
  virtual ~First() {}
  long x;
};
struct Second {
  virtual void close(cl_mem) {}
};
struct Joined : First, Second {
  bool own = true;
  void close(cl_mem m) override {
    if (own)
      RELEASE(m);
  }
};
void throughSecondBase() {
  Joined j;
  Second &s = j;
  s.close(CREATE());
}

struct Owner {
  virtual ~Owner() {}
};
struct Both : First, Owner {
  cl_mem own = CREATE();
  ~Both() override { RELEASE(own); }
};
void secondBase() {
  Owner *o = new Both;
  delete o;
}
