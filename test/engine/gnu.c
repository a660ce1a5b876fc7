// RUN: %expect use-after-unmap,missing-unmap,leak %s
// GNU extensions: statement expressions, cleanup functions, `?:` and built-ins.
#include "Inputs/probes.h"

#define CHECKED_MAP(b)                                                                             \
  ({                                                                                               \
    cl_int e;                                                                                      \
    int *mapped = TRY_MAP(b, &e);                                                                  \
    if (e)                                                                                         \
      return;                                                                                      \
    mapped;                                                                                        \
  })
#define TAKE(x)                                                                                    \
  ({                                                                                               \
    __typeof__(x) taken = (x);                                                                     \
    (x) = NULL;                                                                                    \
    taken;                                                                                         \
  })
#define SCOPED __attribute__((cleanup(drop)))

static void drop(cl_mem *m) {
  if (*m)
    RELEASE(*m);
}

void statement_expression(cl_mem b) {
  int *p = CHECKED_MAP(b);
  p[0] = 1;
  UNMAP(b, p);
  p[1] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void cleaned_on_every_exit(int n) {
  while (n--) {
    SCOPED cl_mem m = CREATE();
    if (n == 3)
      continue;
    if (n == 5)
      break;
    if (n == 7)
      goto out;
    if (n == 9)
      return;
  }
out:;
}

cl_mem taken_out(void) {
  SCOPED cl_mem m = CREATE();
  return TAKE(m);
}

void cleaned_once(void) {
  SCOPED cl_mem m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  m = CREATE();
}

void omitted_middle(cl_mem given) {
  cl_mem m = given ?: CREATE();
  if (!given)
    RELEASE(m);
}

void expected(int n) {
  cl_mem m = NULL;
  if (__builtin_expect(!!n, 0))
    m = CREATE();
  if (n)
    RELEASE(m);
}

void generic(void) {
  cl_mem m = CREATE();
  _Generic(m, cl_mem: clReleaseMemObject, cl_event: clReleaseEvent)(m);
}

void published(cl_mem *slot) {
  cl_mem m = CREATE();
  if (!__sync_bool_compare_and_swap(slot, NULL, m))
    RELEASE(m);
}

void stored_atomically(cl_mem *slot) { __atomic_store_n(slot, CREATE(), __ATOMIC_RELEASE); }

void barrier_and_vectors(cl_mem b) {
  int *p = MAP(b);
  __asm__ volatile("" ::: "memory");
  cl_int4 v = *(cl_int4 *)p;
  _Complex float z = v.s[0];
  p[1] = __real__ z;
  UNMAP(b, p);
}
