// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Loops: what they keep, what they carry round, and what is true after them.
#include "Inputs/probes.h"

void after_long_loop(cl_mem b) {
  int *p = MAP(b);
  for (int i = 0; i < 1024; i++)
    p[i % 64] = i;
  UNMAP(b, p);
  p[0] = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void second_round(cl_mem b, int n) {
  int *p = MAP(b);
  do {
    p[0] = n;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
    UNMAP(b, p);
  } while (--n);
}

void nested(cl_mem b, int n) {
  for (int i = 0; i < n; i++) {
    int *p = MAP(b);
    for (int j = 0; j < 64; j++) {
      if (p[j] < 0)
        break;
      p[j] = i;
    }
    UNMAP(b, p);
  }
}

void continue_skips(int n) {
  for (int i = 0; i < n; i++) {
    cl_mem m = CREATE();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
    if (i % 3 == 1)
      continue;
    RELEASE(m);
  }
}

void break_skips(cl_mem b, int n) {
  while (n--) {
    int *p = MAP(b);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-missing-unmap]
    if (p[0])
      break;
    UNMAP(b, p);
  }
}

void small_array(void) {
  cl_mem m[3];
  for (int i = 0; i < 3; i++)
    m[i] = CREATE();
  for (int i = 3; i--;)
    RELEASE(m[i]);
}

void last_forgotten(void) {
  cl_mem m[3];
  for (int i = 0; i < 3; i++)
    m[i] = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  for (int i = 0; i < 2; i++)
    RELEASE(m[i]);
}

void large_array(void) {
  cl_mem m[100];
  for (int i = 0; i < 100; i++)
    m[i] = CREATE();
  for (int i = 0; i < 100; i++)
    RELEASE(m[i]);
}

void per_device(unsigned n) {
  cl_mem *m = malloc(n * sizeof *m);
  for (unsigned i = 0; i < n; i++)
    m[i] = CREATE();
  for (unsigned i = 0; i < n; i++)
    RELEASE(m[i]);
  free(m);
}

void counted_events(int a, int b) {
  cl_event e[2];
  int n = 0;
  if (a)
    MARK(&e[n++]);
  if (b)
    MARK(&e[n++]);
  while (n > 0)
    clReleaseEvent(e[--n]);
}

void some_of_many(int n, const int *used) {
  cl_mem m[n];
  for (int i = 0; i < n; i++)
    if (used[i])
      m[i] = CREATE();
  for (int i = 0; i < n; i++)
    if (used[i])
      RELEASE(m[i]);
}

void ping_pong(int n) {
  cl_mem a = CREATE(), b = CREATE();
  while (n--) {
    cl_mem t = a;
    a = b;
    b = t;
  }
  RELEASE(a);
  RELEASE(b);
}

void double_buffered(cl_mem *b, int n) {
  int *p[2], now = 0;
  p[0] = MAP(b[0]);
  for (int i = 0; i < n; i++) {
    p[!now] = MAP(b[!now]);
    p[now][0] = i;
    UNMAP(b[now], p[now]);
    now = !now;
  }
  UNMAP(b[now], p[now]);
}

void event_chain(int n) {
  cl_event last = NULL;
  for (int i = 0; i < n; i++) {
    cl_event e;
    clEnqueueMarkerWithWaitList(queue, last ? 1 : 0, last ? &last : NULL, &e);
    if (last)
      clReleaseEvent(last);
    last = e;
  }
  if (last)
    clReleaseEvent(last);
}

void chain_by_index(int n) {
  cl_event last;
  for (int i = 0; i < n; i++) {
    if (i > 0)
      clReleaseEvent(last);
    MARK(&last);
  }
  if (n > 0)
    clReleaseEvent(last);
}

void event_overwritten(int n) {
  cl_event e;
  do
    MARK(&e);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  while (--n);
  clReleaseEvent(e);
}

void lazy(int n) {
  cl_mem m = NULL;
  for (int i = 0; i < n; i++)
    if (!m && rand())
      m = CREATE();
  if (m)
    RELEASE(m);
}

void first_and_last(int n) {
  cl_mem m = NULL;
  for (int i = 0; i < n; i++) {
    if (i == 0)
      m = CREATE();
    if (i == n - 1)
      RELEASE(m);
  }
}

void unmap_in_last_round(cl_mem b) {
  int *p = MAP(b);
  for (int i = 0; i < 64; i++) {
    p[i] = i;
    if (i == 63)
      UNMAP(b, p);
  }
}

void event_in_last_round(int n) {
  cl_event e = NULL;
  for (int i = 0; i < n; i++)
    MARK(i == n - 1 ? &e : NULL);
  if (e)
    clReleaseEvent(e);
}

void ring(int n) {
  cl_event e[4] = {0};
  for (int i = 0; i < n; i++) {
    if (e[i % 4])
      clReleaseEvent(e[i % 4]);
    MARK(&e[i % 4]);
  }
  for (int i = 0; i < 4; i++)
    if (e[i])
      clReleaseEvent(e[i]);
}

void grows(const size_t *need, int n) {
  cl_mem m = NULL;
  size_t size = 0;
  for (int i = 0; i < n; i++)
    if (need[i] > size) {
      if (size)
        RELEASE(m);
      m = CREATE();
      size = need[i];
    }
  if (size)
    RELEASE(m);
}

void mapped_flag(cl_mem b, int n) {
  int *p = NULL, mapped = 0;
  while (n--) {
    if (!mapped) {
      p = MAP(b);
      mapped = 1;
    }
    p[0] = n;
    if (rand()) {
      UNMAP(b, p);
      mapped = 0;
    }
  }
  if (mapped)
    UNMAP(b, p);
}

void batches(int n) {
  cl_event e;
  for (int i = 0; i < n; i++) {
    if (i % 2 == 0)
      MARK(&e);
    if (i % 2 == 1 || i == n - 1)
      clReleaseEvent(e);
  }
}

void optional_slots(unsigned mask) {
  cl_mem m[6] = {0};
  for (int i = 0; i < 6; i++)
    if (mask & 1 << i)
      m[i] = CREATE();
  for (int i = 0; i < 6; i++)
    if (m[i])
      RELEASE(m[i]);
}

void unrolled_creation(void) {
  cl_mem m[40];
  m[0] = CREATE();
  m[39] = CREATE();
  for (int i = 1; i < 39; i++)
    m[i] = CREATE();
  for (int i = 0; i < 40; i++)
    RELEASE(m[i]);
}

void at_least_one_round(unsigned rounds) {
  cl_event e;
  MARK(&e);
  for (unsigned i = 0; i <= rounds; i++) {
    clReleaseEvent(e);
    if (i < rounds)
      MARK(&e);
  }
}

void prefetch(cl_mem b, int n) {
  if (n < 1)
    return;
  int *p = MAP(b);
  for (int i = 0; i < n; i++) {
    p[0] = i;
    UNMAP(b, p);
    if (i + 1 < n)
      p = MAP(b);
  }
}

void prefetch_last(cl_mem b, int n) {
  if (n < 1)
    return;
  int *p = MAP(b);
  for (int i = 0; i < n; i++) {
    p[0] = i;
    UNMAP(b, p);
    if (i != n - 1)
      p = MAP(b);
  }
}

void prefetch_constant(cl_mem b) {
  int *p = MAP(b);
  for (int i = 0; i < 100; i++) {
    p[0] = i;
    UNMAP(b, p);
    if (i < 99)
      p = MAP(b);
  }
}

void pages(cl_mem b, int n) {
  int *p = NULL;
  for (int i = 0; i < n; i++) {
    if (i % 64 == 0)
      p = MAP(b);
    p[i % 64] = i;
    if (i % 64 == 63 || i == n - 1)
      UNMAP(b, p);
  }
}

void warm_up(int n) {
  for (int i = -2; i < n; i++) {
    cl_event e;
    MARK(i >= 0 ? &e : NULL);
    if (i < 0)
      continue;
    clReleaseEvent(e);
  }
}

void retain_per_user(int n) {
  cl_mem m = CREATE();
  for (int i = 0; i < n; i++)
    clRetainMemObject(m);
  for (int i = 0; i < n; i++)
    RELEASE(m);
  RELEASE(m);
}

void wait_list_built(int a, int b) {
  cl_event x, y, list[2];
  unsigned n = 0;
  if (a) {
    MARK(&x);
    list[n++] = x;
  }
  if (b) {
    MARK(&y);
    list[n++] = y;
  }
  clWaitForEvents(n, list);
  for (unsigned i = 0; i < n; i++)
    clReleaseEvent(list[i]);
}
