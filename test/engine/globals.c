// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Globals and static locals.
#include "Inputs/probes.h"

static cl_mem shared;
static int *host;
int use_scratch;
int *exported;
void remap(void);
void progress(void);

static void open_shared(void) { host = MAP(shared); }
static void close_shared(void) { UNMAP(shared, host); }
void init(void) { shared = CREATE(); }
void finish(void) { RELEASE(shared); }

void reopened(void) {
  open_shared();
  close_shared();
  open_shared();
  host[0] = 1;
  close_shared();
}

void closed(void) {
  open_shared();
  close_shared();
  host[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void remapped_elsewhere(cl_mem b) {
  exported = MAP(b);
  UNMAP(b, exported);
  remap();
  exported[0] = 1;
}

void option_across_unseen_call(void) {
  cl_mem m = NULL;
  if (use_scratch)
    m = CREATE();
  progress();
  if (use_scratch)
    RELEASE(m);
}

static cl_mem cached(void) {
  static cl_mem m;
  if (!m)
    m = CREATE();
  return m;
}
void uses_cache(void) {
  cached();
  cached();
}

static void once(void) {
  static int done;
  static cl_mem m;
  if (done)
    return;
  m = CREATE();
  done = 1;
}
void uses_once(int n) {
  while (n--) {
    once();
    progress();
  }
}

static cl_mem twice;
void overwritten(void) {
  twice = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  twice = CREATE();
}

static cl_mem pool[16];
static int pooled;
void fill_pool(void) {
  pool[pooled++] = CREATE();
  pool[pooled++] = CREATE();
}

static _Thread_local cl_mem per_thread;
void thread_init(void) { per_thread = CREATE(); }
