// RUN: %expect use-after-unmap,missing-unmap,leak %s
// A pointer keeps its mapping through copies, casts and arithmetic.
#include "Inputs/probes.h"

#include <stdint.h>

void offset(cl_mem b, int i) {
  int *p = MAP(b);
  char *q = (char *)(p + i) + 2;
  UNMAP(b, p);
  *q = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void there_and_back(cl_mem b, int i) {
  int *p = MAP(b);
  p += i;
  *p = 1;
  UNMAP(b, p - i);
}

void cursor(cl_mem b) {
  int *p = MAP(b);
  for (int *q = p; q != p + 64; q++)
    *q = 0;
  UNMAP(b, p);
}

void rewound(cl_mem b, int n) {
  int *p = MAP(b);
  for (int i = 0; i < n; i++)
    *p++ = 0;
  UNMAP(b, p - n);
}

void stale_after_remap(cl_mem b) {
  int *old = MAP(b);
  UNMAP(b, old);
  int *p = MAP(b);
  p[0] = 1;
  UNMAP(b, p);
  old[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void through_integer(cl_mem b) {
  uintptr_t a = (uintptr_t)MAP(b);
  *(int *)((a + 15) & ~(uintptr_t)15) = 1;
  UNMAP(b, (void *)a);
}

long address_only(cl_mem b, int *other) {
  int *p = MAP(b);
  UNMAP(b, p);
  printf("%p %zu", (void *)&p[2], sizeof *p);
  return p == other ? 0 : &p[3] - p;
}

void pointer_to_pointer(cl_mem b) {
  int *p, **slot = &p;
  *slot = MAP(b);
  UNMAP(b, p);
  memset(*slot, 0, 4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void either(int first) {
  cl_mem a = NULL, b = NULL, *slot = first ? &a : &b;
  *slot = CREATE();
  RELEASE(first ? a : b);
}

void row_of_matrix(cl_mem b) {
  int (*rows)[8] = (int (*)[8])MAP(b);
  UNMAP(b, rows);
  int *row = rows[1];
  row[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void retained(void) {
  cl_mem a = CREATE(), b = a;
  clRetainMemObject(b);
  RELEASE(a);
  RELEASE(b);
}

void two_fresh_handles(int copy) {
  cl_mem a = CREATE(), b = a;
  if (copy)
    b = CREATE();
  if (b != a)
    RELEASE(b);
  RELEASE(a);
}

void mapped_or_local(cl_mem b, int big) {
  int room[64], *p = room;
  if (big)
    p = MAP(b);
  p[0] = 1;
  if (p != room)
    UNMAP(b, p);
}

int64_t as_integer(void) { return (int64_t)(intptr_t)CREATE(); }

uintptr_t tagged(void) { return (uintptr_t)CREATE() | 1; }

void halves(uint32_t *out) {
  uint64_t v = (uintptr_t)CREATE();
  out[0] = v;
  out[1] = v >> 32;
}
