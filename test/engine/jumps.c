// RUN: %expect use-after-unmap,missing-unmap,leak %s
// goto and switch.
#include "Inputs/probes.h"

int ladder(void) {
  cl_int e;
  cl_mem a, b;
  a = TRY_CREATE(&e);
  if (e)
    goto out;
  b = TRY_CREATE(&e);
  if (e)
    goto free_a;
  RELEASE(b);
free_a:
  RELEASE(a);
out:
  return e;
}

void jump_over_release(int n) {
  cl_mem m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  if (n == 0)
    goto out;
  RELEASE(m);
out:
  return;
}

void retry(cl_mem b) {
  int *p;
again:
  p = MAP(b);
  if (p[0] == 0) {
    UNMAP(b, p);
    goto again;
  }
  p[1] = 1;
  UNMAP(b, p);
}

void retry_without_map(cl_mem b, int tries) {
  int *p = MAP(b);
again:
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
  UNMAP(b, p);
  if (--tries > 0)
    goto again;
}

void into_loop(cl_mem b, int n) {
  int *p = MAP(b);
  if (n & 1)
    goto middle;
  while (n > 0) {
    UNMAP(b, p);
    p = MAP(b);
  middle:
    p[0] = n--;
  }
  UNMAP(b, p);
}

void two_switches(cl_mem b, int how) {
  int *p;
  switch (how) {
  case 0:
  case 1:
    p = MAP(b);
    break;
  default:
    p = malloc(256);
  }
  p[0] = 1;
  switch (how) {
  case 0:
  case 1:
    UNMAP(b, p);
    break;
  default:
    free(p);
  }
}

void falls_through(cl_mem b, int how) {
  int *p = MAP(b);
  switch (how) {
  case 0:
    UNMAP(b, p);
  default:
    p[0] = 1;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
  }
  if (how)
    UNMAP(b, p);
}

void case_range(int n) {
  cl_mem m = NULL;
  if (n >= 2 && n <= 5)
    m = CREATE();
  switch (n) {
  case 2 ... 5:
    RELEASE(m);
  }
}

enum side { LEFT, RIGHT };
void every_enumerator(enum side s) {
  cl_mem m = CREATE();
  switch (s) {
  case LEFT:
    RELEASE(m);
    break;
  case RIGHT:
    RELEASE(m);
    break;
  }
}

void computed(cl_mem b, int i) {
  static void *targets[] = {&&one, &&two};
  int *p = MAP(b);
  goto *targets[i];
one:
  UNMAP(b, p);
  return;
two:
  p[0] = 1;
  UNMAP(b, p);
}

void state_machine(cl_mem b) {
  int *p = NULL;
  for (int state = 0; state != 3;)
    switch (state) {
    case 0:
      p = MAP(b);
      state = 1;
      break;
    case 1:
      p[0] = 1;
      state = rand() % 2 ? 1 : 2;
      break;
    case 2:
      UNMAP(b, p);
      state = 3;
    }
}
