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

// An earlier call may have taken a second reference, whatever the kind, and to an element too.
struct kept {
  cl_event done, plain;
  cl_mem planes[2], spares[2];
};

void keep_more(struct kept *k) {
  clRetainEvent(k->done);
  clRetainMemObject(k->planes[1]);
}

void drop_retained(struct kept *k) {
  clReleaseEvent(k->done);
  clReleaseEvent(k->done);
  RELEASE(k->planes[1]);
  RELEASE(k->planes[1]);
}

void drop_others(struct kept *k) {
  clReleaseEvent(k->plain);
  clReleaseEvent(k->plain);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
  RELEASE(k->spares[1]);
  RELEASE(k->spares[1]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
}

// An earlier call may have left a mapping open in a field.
struct views {
  cl_mem table;
  void *older, *newer;
};

void make_table(struct views *v, cl_context c) { v->table = clCreateBuffer(c, 0, 64, NULL, NULL); }

void swap_views(struct views *v) {
  v->newer = clEnqueueMapBuffer(queue, v->table, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, NULL);
  UNMAP(v->table, v->older);
}

void view_of_new_table(struct views *v, cl_context c) {
  cl_mem own = clCreateBuffer(c, 0, 64, NULL, NULL);
  v->newer = clEnqueueMapBuffer(queue, own, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, NULL);
  UNMAP(own, v->older);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-unmap-pointer-mismatch]
}
