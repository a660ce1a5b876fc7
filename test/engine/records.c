// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Fields, unions, struct copies and heap blocks.
#include "Inputs/probes.h"

#include <stddef.h>

struct view {
  cl_mem buffer;
  int *host;
};
struct node {
  struct node *next;
  cl_mem buffer;
};
struct link {
  struct link *next;
};
struct item {
  cl_mem buffer;
  struct link link;
};
void enlist(struct link *);

void copied(cl_mem b) {
  struct view v = {b, MAP(b)}, w = v;
  UNMAP(w.buffer, w.host);
  v.host[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

static struct view open_view(cl_mem b) { return (struct view){.host = MAP(b), .buffer = b}; }
static void close_view(struct view v) { UNMAP(v.buffer, v.host); }
void by_value(cl_mem b) {
  struct view v = open_view(b);
  v.host[0] = 1;
  close_view(v);
  v.host[1] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void punned(void) {
  union {
    cl_mem m;
    void *p;
    cl_ulong bits;
  } u, v;
  u.m = CREATE();
  v.bits = u.bits;
  RELEASE((cl_mem)v.p);
}

void wiped(void) {
  struct view v;
  v.buffer = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  memset(&v, 0, sizeof v);
}

void freed_first(void) {
  struct view *v = calloc(1, sizeof *v);
  v->buffer = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  free(v);
}

struct view *handed_out(void) {
  struct view *v = malloc(sizeof *v);
  if (!v)
    return NULL;
  v->buffer = CREATE();
  return v;
}

void bytes_out(char *out, size_t at) {
  cl_mem m = CREATE();
  memcpy(out + at, &m, sizeof m);
}

void byte_by_byte(char *out) {
  cl_mem m = CREATE();
  for (size_t i = 0; i < sizeof m; i++)
    out[i] = ((char *)&m)[i];
}

void list(int n) {
  struct node *head = NULL;
  while (n--) {
    struct node *x = malloc(sizeof *x);
    x->buffer = CREATE();
    x->next = head;
    head = x;
  }
  while (head) {
    struct node *x = head;
    head = x->next;
    RELEASE(x->buffer);
    free(x);
  }
}

void intrusive(void) {
  struct item *x = malloc(sizeof *x);
  x->buffer = CREATE();
  enlist(&x->link);
}

void container_of(void) {
  struct item x = {CREATE()};
  struct link *l = &x.link;
  RELEASE(((struct item *)((char *)l - offsetof(struct item, link)))->buffer);
}

void regrown(void) {
  cl_mem *m = malloc(sizeof *m);
  m[0] = CREATE();
  m = realloc(m, 2 * sizeof *m);
  m[1] = CREATE();
  RELEASE(m[0]);
  RELEASE(m[1]);
  free(m);
}

void table_of_slots(void) {
  struct view a, b;
  cl_mem *slots[] = {&a.buffer, &b.buffer, NULL};
  for (cl_mem **s = slots; *s; s++)
    **s = CREATE();
  RELEASE(a.buffer);
  RELEASE(b.buffer);
}

void remap_all(struct view *v, int i, int j) {
  UNMAP(v[i].buffer, v[i].host);
  v[j].host = MAP(v[j].buffer);
  v[j].host[0] = 1;
}

void allocation_fails(struct view **out) {
  cl_mem m = CREATE();
  *out = malloc(sizeof **out);
  if (*out)
    (*out)->buffer = m;
  else
    RELEASE(m);
}
