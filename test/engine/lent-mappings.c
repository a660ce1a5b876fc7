// An unmap needs the pointer and the object, so unseen code that has only one leaves it mapped.
// RUN: %expect missing-unmap,use-while-mapped,use-after-unmap %s

#include "../checks/Inputs/common.h"

void fill(int *), finish(int *), inspect(cl_mem), finishBoth(cl_mem, int *);
extern cl_mem Shared;

static cl_mem create(void) { return clCreateBuffer(Context, 0, Size, NULL, NULL); }
static int *map(cl_mem B) {
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
}
static void read(cl_mem B, int *To) {
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, To, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}while it is mapped{{.*}}[opencl-use-while-mapped]
}

cl_mem onlyThePointer(int *Out) {
  cl_mem B = create();
  finish(map(B));
  read(B, Out);
  return B;
}

void onlyTheObject(cl_mem B) {
  int *P = map(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  inspect(B);
}

int unmappedAfterAll(cl_mem B) {
  int *P = map(B);
  fill(P);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return *P;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

// The function above shows that `fill` leaves the unmap to its caller.
void knownBorrower(void) {
  Shared = create();
  int *P = map(Shared);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  fill(P);
}

// Legal look-alikes.

void both(int *Out) {
  cl_mem B = create();
  finishBoth(B, map(B));
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  clReleaseMemObject(B);
}

void oneAfterTheOther(int *Out) {
  cl_mem B = create();
  finish(map(B));
  inspect(B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  clReleaseMemObject(B);
}

void objectInAGlobal(void) {
  Shared = create();
  finish(map(Shared));
}
