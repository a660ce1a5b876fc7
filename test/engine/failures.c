// RUN: %expect use-after-unmap,missing-unmap,leak %s
// A translated status, an unseen function that does or does not return, a failed unmap.
#include "Inputs/probes.h"
_Noreturn void stop(const char *);
void fatal(const char *);

int translate(cl_int);
int translated_status(cl_mem b) {
  cl_int e;
  int *p = TRY_MAP(b, &e);
  int r = translate(e);
  if (r < 0)
    return r;
  return UNMAP(b, p);
}

void unmap_then_stop(cl_mem b) {
  int *p = MAP(b);
  if (p[0] < 0) {
    UNMAP(b, p);
    stop("negative");
  }
  p[1] = 1;
  UNMAP(b, p);
}

// A name says nothing about that.
void unmap_then_fatal(cl_mem b) {
  int *p = MAP(b);
  if (p[0] < 0) {
    UNMAP(b, p);
    fatal("negative");
  }
  p[1] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'p' is written after it was unmapped
  UNMAP(b, p);
}

void failed_unmap(cl_mem b) {
  int *p = MAP(b);
  if (UNMAP(b, p) != CL_SUCCESS)
    p[0] = 1;
}
