// RUN: %expect stale-error-check %s
// The finding belongs on the call of the shared checker.

#include "Inputs/common.h"

static void check(cl_int Status) {
  if (Status != CL_SUCCESS)
    exit(1);
}

void throughChecker(void) {
  cl_int Err = clFlush(Queue);
  check(Err);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  check(Err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-stale-error-check]
}

static cl_int report(cl_int Status) {
  if (Status != CL_SUCCESS)
    puts("failed");
  return Status != CL_SUCCESS;
}

static cl_int finish(void) { return clFinish(Queue); }

// A helper that gives back the status that it was given has none of its own to drop.
void throughReporter(void) {
  cl_int Err = clFlush(Queue);
  if (Err != CL_SUCCESS)
    exit(1);
  report(Err);
  if (Err != CL_SUCCESS)
    exit(1);
}

void throughWorker(void) {
  cl_int Err = clFlush(Queue);
  if (Err != CL_SUCCESS)
    exit(1);
  finish();
  if (Err != CL_SUCCESS)
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-stale-error-check]
    exit(1);
}
