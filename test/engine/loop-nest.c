// RUN: %expect use-after-unmap,missing-unmap,leak %s
// A nest too deep to run each body twice still ends, and what follows it is analysed.
#include "Inputs/probes.h"

#define LOOP(i) for (int i = 0; i < n; ++i)
#define FIVE(p) LOOP(p##0) LOOP(p##1) LOOP(p##2) LOOP(p##3) LOOP(p##4)

int deep(cl_mem b, int n) {
  int *p = MAP(b);
  FIVE(a) FIVE(b) FIVE(c) FIVE(d) FIVE(e) FIVE(f) {
    cl_mem m = CREATE();
    RELEASE(m);
  }
  UNMAP(b, p);
  return *p;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}
