// The set-up, the change and the launch are in functions with no caller in sight.
// RUN: %expect stale-kernel-arg %s

#include "Inputs/common.h"

static cl_kernel Scale, Shift, Passed;
static cl_mem Input, Table, Lazy, Output;

void configure(cl_kernel);

void setUp(void) {
  Input = clCreateBuffer(Context, 0, Size, NULL, NULL);
  Table = clCreateBuffer(Context, 0, Size, NULL, NULL);
  Output = clCreateBuffer(Context, 0, Size, NULL, NULL);
  clSetKernelArg(Scale, 0, sizeof Input, &Input);
  clSetKernelArg(Shift, 1, sizeof Table, &Table);
  clSetKernelArg(Passed, 2, sizeof Output, &Output);
}

void run(void) {
  if (!Lazy)
    Lazy = clCreateBuffer(Context, 0, Size, NULL, NULL);
  clSetKernelArg(Shift, 3, sizeof Lazy, &Lazy);
  configure(Passed);
  clEnqueueNDRangeKernel(Queue, Scale, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

// Faults.

void growsInput(size_t Bytes) {
  clReleaseMemObject(Input);
  Input = clCreateBuffer(Context, 0, Bytes, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Input' is replaced, but argument 0 of 'Scale' keeps the released buffer{{.*}}[opencl-stale-kernel-arg]
  // CHECK: :15:{{[0-9]+}}: note: the argument is set only here
}

// Legal look-alikes.

void growsAndBinds(size_t Bytes) {
  clReleaseMemObject(Table);
  Table = clCreateBuffer(Context, 0, Bytes, NULL, NULL);
  clSetKernelArg(Shift, 1, sizeof Table, &Table);
}

void boundBeforeEachLaunch(size_t Bytes) {
  clReleaseMemObject(Lazy);
  Lazy = clCreateBuffer(Context, 0, Bytes, NULL, NULL);
}

void boundOutOfSight(size_t Bytes) {
  clReleaseMemObject(Output);
  Output = clCreateBuffer(Context, 0, Bytes, NULL, NULL);
}

void startsAgain(void) {
  clReleaseMemObject(Input);
  setUp();
}
