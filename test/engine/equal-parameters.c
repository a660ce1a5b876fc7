// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Two parameters that compare equal.
#include "Inputs/probes.h"
struct ctx {
  cl_mem tmp;
};

void aliased_parameters(struct ctx *a, struct ctx *b) {
  a->tmp = CREATE();
  if (a == b) {
    RELEASE(b->tmp);
    a->tmp = NULL;
  }
}
