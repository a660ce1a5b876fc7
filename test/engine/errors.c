// RUN: %expect use-after-unmap,missing-unmap,leak %s
// The ways in which programs check for errors. A path on which a call failed has no leaks.
#include "Inputs/probes.h"

#include <assert.h>
#include <setjmp.h>

#define OR_EXIT(call)                                                                              \
  do {                                                                                             \
    if ((call) != CL_SUCCESS)                                                                      \
      exit(1);                                                                                     \
  } while (0)
#define OR_RETURN(call)                                                                            \
  do {                                                                                             \
    cl_int status = (call);                                                                        \
    if (status < 0)                                                                                \
      return status;                                                                               \
  } while (0)
#define OR_JUMP()                                                                                  \
  if (e != CL_SUCCESS)                                                                             \
  goto fail
void check(cl_int, const char *);

void comma(cl_mem b) {
  cl_int e;
  int *p;
  OR_EXIT((p = TRY_MAP(b, &e), e));
  OR_EXIT(UNMAP(b, p));
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

int returns(void) {
  cl_int e;
  cl_mem m = TRY_CREATE(&e);
  OR_RETURN(e);
  OR_RETURN(clFinish(queue));
  return RELEASE(m);
}

int returns_and_forgets(void) {
  cl_int e;
  cl_mem m = TRY_CREATE(&e);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  OR_RETURN(e);
  OR_RETURN(clFinish(queue));
  return 0;
}

int fixed_local(cl_mem b) {
  cl_int e;
  int *p = TRY_MAP(b, &e);
  OR_JUMP();
  e = clFlush(queue);
  OR_JUMP();
  UNMAP(b, p);
  return 0;
fail:
  return e;
}

void unseen_checker(cl_mem b) {
  cl_int e;
  int *p = TRY_MAP(b, &e);
  check(e, "map");
  check(UNMAP(b, p), "unmap");
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

int accumulated(void) {
  cl_int e, all = 0;
  cl_mem a = TRY_CREATE(&e);
  all |= e;
  cl_mem b = TRY_CREATE(&e);
  all |= e;
  all |= clFinish(queue);
  if (all)
    return 1;
  RELEASE(a);
  RELEASE(b);
  return 0;
}

int summed(void) {
  cl_mem m = CREATE();
  cl_int e = clFlush(queue);
  e += clFinish(queue);
  if (e != CL_SUCCESS)
    return 1;
  return RELEASE(m);
}

static int succeeded(cl_int e) {
  if (e)
    fprintf(stderr, "%d\n", e);
  return !e;
}
int conjunction(void) {
  int ok = 1;
  cl_mem m = CREATE();
  ok &= succeeded(clFlush(queue));
  ok &= succeeded(clFinish(queue));
  if (!ok)
    return 1;
  return RELEASE(m);
}

void carries_on(cl_mem b) {
  cl_int e;
  int *p = TRY_MAP(b, &e);
  if (e)
    puts("no map");
  p[0] = 1;
  if (UNMAP(b, p))
    puts("no unmap");
}

int tests_handle(void) {
  cl_mem a = CREATE(), b = CREATE();
  if (!a || !b)
    return 1;
  RELEASE(a);
  return RELEASE(b);
}

void fallback(void) {
  cl_int e;
  cl_mem m = TRY_CREATE(&e);
  if (e == CL_MEM_OBJECT_ALLOCATION_FAILURE)
    m = TRY_CREATE(&e);
  if (e == CL_SUCCESS)
    RELEASE(m);
}

int switched(void) {
  cl_int e;
  cl_mem m = TRY_CREATE(&e);
  switch (e) {
  case CL_SUCCESS:
    break;
  case CL_OUT_OF_RESOURCES:
    return 1;
  default:
    return 2;
  }
  return RELEASE(m);
}

void asserted(int n) {
  cl_mem m = CREATE();
  assert(n > 0);
  if (n > 0)
    RELEASE(m);
}

void long_jump(jmp_buf out, int n) {
  cl_mem m = CREATE();
  if (n < 0)
    longjmp(out, 1);
  RELEASE(m);
}

int failure_in_loop(int n) {
  cl_mem m = CREATE();
  cl_int e = 0;
  for (int i = 0; i < n && !e; i++)
    e = clFinish(queue);
  if (e)
    return e;
  return RELEASE(m);
}

int accumulated_in_loop(int n) {
  cl_mem m = CREATE();
  cl_int e = 0;
  for (int i = 0; i < n; i++)
    e |= clFinish(queue);
  if (e)
    return e;
  return RELEASE(m);
}

cl_mem callers_status(cl_int *e) {
  cl_mem m = TRY_CREATE(e);
  if (e && *e)
    return NULL;
  return m;
}

void pinned_or_heap(void) {
  cl_mem m = CREATE();
  int *p = m ? MAP(m) : malloc(256);
  p[0] = 1;
  if (m) {
    UNMAP(m, p);
    RELEASE(m);
  } else
    free(p);
}
