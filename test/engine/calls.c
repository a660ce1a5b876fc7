// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Calls: out-parameters, recursion, function pointers, variadics and unseen callees.
#include "Inputs/probes.h"

#include <pthread.h>
#include <stdarg.h>

void adopt(cl_mem);
void refresh(int **);

static void make(cl_mem *out) { *out = CREATE(); }
static void drop(cl_mem *m) {
  if (*m)
    RELEASE(*m);
  *m = NULL;
}
void out_parameter(void) {
  cl_mem m;
  make(&m);
  drop(&m);
  drop(&m);
}

static void unmap(cl_mem b, int *p) { UNMAP(b, p); }
void in_callee(cl_mem b) {
  int *p = MAP(b);
  unmap(b, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

static void countdown(cl_mem m, int n) {
  if (n)
    countdown(m, n - 1);
  else
    RELEASE(m);
}
void recursive(int n) { countdown(CREATE(), n); }

void recursive_leak(int n) {
  cl_mem m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  if (n < 2)
    return;
  recursive_leak(n / 2);
  RELEASE(m);
}

static const struct {
  void (*close)(cl_mem, int *);
} operations = {unmap};
void through_table(cl_mem b) {
  int *p = MAP(b);
  operations.close(b, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void pointer_to_api(void) {
  cl_int (*release)(cl_mem) = clReleaseMemObject;
  release(CREATE());
}

void unknown_target(void (*take)(cl_mem)) { take(CREATE()); }

static void release_all(int n, ...) {
  va_list list;
  va_start(list, n);
  while (n--)
    RELEASE(va_arg(list, cl_mem));
  va_end(list);
}
void variadic(void) {
  cl_mem a = CREATE(), b = CREATE();
  release_all(2, a, b);
}

void unseen(cl_mem b) {
  adopt(CREATE());
  int *p = MAP(b);
  UNMAP(b, p);
  refresh(&p);
  p[0] = 1;
}

static void CL_CALLBACK done(cl_event e, cl_int status, void *data) {
  RELEASE(data);
  clReleaseEvent(e);
}
void released_by_callback(void) {
  cl_event e;
  cl_mem m = CREATE();
  MARK(&e);
  clSetEventCallback(e, CL_COMPLETE, done, m);
}

static void *worker(void *data) {
  RELEASE(*(cl_mem *)data);
  return NULL;
}
void released_by_thread(void) {
  pthread_t t;
  cl_mem m = CREATE();
  pthread_create(&t, NULL, worker, &m);
  pthread_join(t, NULL);
}

static void optional_event(cl_event *out) {
  cl_event e;
  MARK(&e);
  if (out)
    *out = e;
  else
    clReleaseEvent(e);
}
void wants_event(cl_event *out) {
  optional_event(NULL);
  optional_event(out);
}

static int old_style(m)
cl_mem m;
{
  return RELEASE(m);
}
void calls_old_style(void) { old_style(CREATE()); }

static void insist(cl_int status) {
  if (status != CL_SUCCESS)
    __builtin_trap();
}

void lost_in_the_statement_around_a_call(cl_command_queue q) {
  cl_event e;
  clEnqueueMarkerWithWaitList(q, 0, NULL, &e);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  insist(clEnqueueMarkerWithWaitList(q, 0, NULL, &e));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: note: its last handle is lost here
  clReleaseEvent(e);
}

static int matches(cl_mem b, const int *wanted) {
  int *p = MAP(b);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-missing-unmap]
  if (p[0] != wanted[0])
    return 0;
  UNMAP(b, p);
  return 1;
}

int one_value_in_two_comparisons(cl_mem a, cl_mem b, const int *wanted) {
  return matches(a, wanted) + matches(b, wanted);
}
