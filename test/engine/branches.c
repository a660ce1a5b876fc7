// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Conditions that are tested twice have the same outcome both times.
#include "Inputs/probes.h"

#include <stdbool.h>

enum mode { COPY, PINNED, ZERO_COPY };
struct options {
  unsigned pinned : 1;
  unsigned level : 3;
  int bias : 4;
};

void same_flag(cl_mem b, int pinned) {
  int *p = NULL;
  if (pinned)
    p = MAP(b);
  if (pinned)
    UNMAP(b, p);
}

void other_flag(cl_mem b, int pinned, int verbose) {
  int *p = NULL;
  if (pinned)
    p = MAP(b);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-missing-unmap]
  if (pinned && verbose)
    UNMAP(b, p);
}

void saved_comparison(int n) {
  bool big = n > 64;
  cl_mem m;
  if (big)
    m = CREATE();
  if (n <= 64)
    return;
  RELEASE(m);
}

void implied_range(int n) {
  cl_mem m = NULL;
  if (n > 8)
    m = CREATE();
  if (n > 0)
    RELEASE(m);
}

void off_by_one(int n) {
  cl_mem m = NULL;
  if (n >= 8)
    m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  if (n > 8)
    RELEASE(m);
}

void same_mask(unsigned f) {
  cl_mem m = NULL;
  if (f & 4)
    m = CREATE();
  if ((f & 4) != 0)
    RELEASE(m);
}

void other_bit_set_between(unsigned f) {
  cl_mem m = NULL;
  if (f & 4)
    m = CREATE();
  f |= 1;
  if (f & 4)
    RELEASE(m);
}

void progress_bits(unsigned done, int a) {
  cl_mem m = NULL;
  if (a) {
    m = CREATE();
    done |= 2;
  }
  if (done & 2)
    RELEASE(m);
}

void other_mask(unsigned f) {
  cl_mem m = NULL;
  if (f & 4)
    m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  if (f & 8)
    RELEASE(m);
}

void floats(float beta) {
  cl_mem m = NULL;
  if (beta != 0.0f)
    m = CREATE();
  if (beta == 0.0f)
    return;
  RELEASE(m);
}

void float_against_double(float beta) {
  cl_mem m = NULL;
  if (beta > 0.5f)
    m = CREATE();
  if (beta > 0.5)
    RELEASE(m);
}

void enums(cl_mem b, enum mode how) {
  int *p = NULL;
  if (how == PINNED || how == ZERO_COPY)
    p = MAP(b);
  if (how != COPY)
    UNMAP(b, p);
}

void enum_forgotten(cl_mem b, enum mode how) {
  int *p = NULL;
  if (how == PINNED || how == ZERO_COPY)
    p = MAP(b);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-missing-unmap]
  if (how == PINNED)
    UNMAP(b, p);
}

void de_morgan(int a, int b) {
  cl_mem m = NULL;
  if (a && b)
    m = CREATE();
  if (!a || !b)
    return;
  RELEASE(m);
}

void short_circuit(cl_mem b, int early) {
  int *p = MAP(b);
  early &&UNMAP(b, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
  early || UNMAP(b, p);
}

void swapped_operands(size_t a, size_t b) {
  cl_mem m = NULL;
  if (a < b)
    m = CREATE();
  if (b > a)
    RELEASE(m);
}

void unequal_implied(size_t a, size_t b) {
  cl_mem m = NULL;
  if (a < b)
    m = CREATE();
  if (a != b)
    RELEASE(m);
}

void remainder(int n) {
  cl_mem m = NULL;
  if (n % 16)
    m = CREATE();
  if (n % 16 != 0)
    RELEASE(m);
}

void widened(int n) {
  size_t count = n;
  cl_mem m = NULL;
  if (n > 0)
    m = CREATE();
  if (count)
    RELEASE(m);
}

void bit_fields(struct options *o) {
  cl_mem m = NULL;
  if (o->pinned)
    m = CREATE();
  o->level = 3;
  if (o->pinned)
    RELEASE(m);
}

void bit_field_cleared(struct options *o) {
  cl_mem m = NULL;
  if (o->pinned)
    m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  o->pinned = 0;
  if (o->pinned)
    RELEASE(m);
}

void same_string(const char *how) {
  cl_mem m = NULL;
  if (!strcmp(how, "gpu"))
    m = CREATE();
  if (!strcmp(how, "gpu"))
    RELEASE(m);
}

struct device {
  const char *name, *vendor;
};
void describe(struct device *);
void same_field_across_unseen_call(struct device *d, cl_mem *m) {
  if (strcmp(d->name, "gpu") == 0)
    *m = CREATE();
  describe(d);
  if (strcmp(d->name, "gpu") != 0)
    *m = CREATE();
}

void other_field_across_unseen_call(struct device *d, cl_mem *m) {
  if (strcmp(d->name, "gpu") == 0)
    *m = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  describe(d);
  if (strcmp(d->vendor, "gpu") != 0)
    *m = CREATE();
}

void report(void);
void flag_across_unseen_call(const struct options *o) {
  cl_mem m = NULL;
  if (o->pinned)
    m = CREATE();
  report();
  if (o->pinned)
    RELEASE(m);
}

void indexed_flag(const int *used, int i) {
  cl_mem m = NULL;
  if (used[i])
    m = CREATE();
  if (used[i])
    RELEASE(m);
}

void difference(size_t n, size_t done) {
  cl_mem m = NULL;
  if (n > done)
    m = CREATE();
  if (n - done > 0)
    RELEASE(m);
}

void product(size_t n) {
  size_t bytes = n * sizeof(float);
  cl_mem m = NULL;
  if (bytes)
    m = CREATE();
  if (n)
    RELEASE(m);
}

void plus_one(int n) {
  cl_mem m = NULL;
  if (n > 1)
    m = CREATE();
  if (n - 1 > 0)
    RELEASE(m);
}

void equals_true(bool a) {
  cl_mem m = NULL;
  if (a == true)
    m = CREATE();
  if (a)
    RELEASE(m);
}

// Something unseen ends a wait on a volatile flag, so the code after it runs.
static volatile int done;
void after_spinning(cl_mem b) {
  int *p = MAP(b);
  UNMAP(b, p);
  done = 0;
  while (!done) {
  }
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}
