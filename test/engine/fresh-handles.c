// RUN: %expect use-after-unmap,missing-unmap,leak %s
// A new handle or mapping differs from one that existed before.
#include "Inputs/probes.h"

void conditional_operator(cl_mem given) {
  cl_mem m = given ? given : CREATE();
  if (m != given)
    RELEASE(m);
}

void borrowed_or_made(cl_mem given, int copy) {
  cl_mem m = given;
  if (copy)
    m = CREATE();
  if (m != given)
    RELEASE(m);
}

void mapped_or_given(cl_mem b, int *given) {
  int *p = given ? given : MAP(b);
  p[0] = 1;
  if (p != given)
    UNMAP(b, p);
}

void reduction(cl_mem input, int n) {
  cl_mem from = input;
  while (n > 1) {
    cl_mem to = CREATE();
    if (from != input)
      RELEASE(from);
    from = to;
    n /= 2;
  }
  if (from != input)
    RELEASE(from);
}
