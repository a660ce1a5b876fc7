// RUN: %expect double-release,use-after-release,double-unmap,unmap-pointer-mismatch %s
// An object from outside is taken to have one name and one reference, unless the program shows more.
#include "Inputs/probes.h"

struct state {
  cl_mem first, alias, other, retained, plain;
};

void prepare(struct state *s) {
  s->alias = s->first;
  clRetainMemObject(s->retained);
}

void through_alias(struct state *s) {
  int *p = MAP(s->first);
  UNMAP(s->alias, p);
}

void through_other(struct state *s) {
  int *p = MAP(s->first);
  UNMAP(s->other, p);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-unmap-pointer-mismatch]
}

void release_both(struct state *s) {
  RELEASE(s->retained);
  RELEASE(s->retained);
  RELEASE(s->plain);
  RELEASE(s->plain);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
}

// The widened loop has lost that the event is null wherever no new one is made.
void optional_event(int wanted, int rounds) {
  cl_event event = NULL;
  for (int outer = 0; outer < 5; ++outer)
    for (int inner = 0; inner < rounds; ++inner) {
      if (wanted)
        clEnqueueMarkerWithWaitList(queue, 0, NULL, &event);
      if (event)
        clReleaseEvent(event);
    }
}

void optional_in_loop(cl_mem m, cl_mem b, int *p) {
  for (int round = 0; round < 2; ++round) {
    if (m)
      RELEASE(m);
    if (p)
      UNMAP(b, p);
  }
}

void required_in_loop(cl_mem m, cl_mem b, int *p) {
  for (int round = 0; round < 2; ++round) {
    RELEASE(m);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
    UNMAP(b, p);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-unmap]
  }
}

void optional_twice(cl_mem m) {
  if (m)
    RELEASE(m);
  if (m)
    RELEASE(m);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
}
