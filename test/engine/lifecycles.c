// RUN: %expect all %s
// A struct with its functions, and a file's globals with theirs, are driven like a class.
#include "Inputs/probes.h"

struct filter {
  cl_mem taps, scratch;
};

static void *filter_open(void) {
  struct filter *f = calloc(1, sizeof *f);
  f->taps = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  // CHECK: note: on a call of 'filter_close', after 'filter_open'
  f->scratch = CREATE();
  return f;
}

static void filter_close(void *self) {
  struct filter *f = self;
  RELEASE(f->scratch);
  free(f);
}

const struct {
  void *(*open)(void);
  void (*close)(void *);
} plugin = {filter_open, filter_close};

// The framework keeps the private part, and finds it in a way that is not followed.
struct private_part {
  size_t count;
  cl_mem data;
};
void *private_of(void *task);

void task_set_up(void *task, size_t count) {
  struct private_part *p = private_of(task);
  p->count = count;
  p->data = clCreateBuffer(context, CL_MEM_READ_WRITE, count, NULL, NULL);
}

void task_put(void *task, const float *from) {
  struct private_part *p = private_of(task);
  clEnqueueWriteBuffer(queue, p->data, CL_TRUE, 0, p->count * sizeof *from, from, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-transfer-size]
}

static cl_mem frame;

void on_frame(cl_kernel kernel, float *pixels, size_t bytes) {
  frame = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, pixels, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  // CHECK: note: on the second call of 'on_frame'
  clSetKernelArg(kernel, 0, sizeof frame, &frame);
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
}

void on_close(void) { RELEASE(frame); }

// Legal look-alikes.

struct session {
  cl_mem input, cache;
};

struct session *session_open(void) {
  struct session *s = calloc(1, sizeof *s);
  s->input = CREATE();
  s->cache = CREATE();
  return s;
}

// The caller is to drop the cache before it closes the session.
void session_drop_cache(struct session *s) { RELEASE(s->cache); }

void session_close(struct session *s) {
  RELEASE(s->input);
  free(s);
}

struct job {
  cl_mem data;
};

void job_prepare(struct job *j) { j->data = CREATE(); }

// It cleans up, so it is not meant to be called again.
void job_run(struct job *j, cl_kernel kernel) {
  clSetKernelArg(kernel, 0, sizeof j->data, &j->data);
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  RELEASE(j->data);
}
