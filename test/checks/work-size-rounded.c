// RUN: %expect work-size %s
// The global size is known only at run time, but the program says what it is a multiple of.

#include "Inputs/common.h"

extern const char *Source;

static cl_kernel build(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, "", NULL, NULL);
  return clCreateKernel(P, "k", NULL);
}

// Faults.

void roundsToAnotherSize(size_t N) {
  size_t All = (N + 63) / 64 * 64, Group = 48;
  clEnqueueNDRangeKernel(Queue, build(), 1, NULL, &All, &Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the global size is made a multiple of 64, which the
  // local size 48 does not divide{{.*}}[opencl-work-size]
}

void testsAnotherSize(size_t All) {
  size_t Group = 24;
  if (All % 64)
    return;
  clEnqueueNDRangeKernel(Queue, build(), 1, NULL, &All, &Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} multiple of 64, which the local size
  // 24{{.*}}[opencl-work-size]
}

// Legal.

void roundsToTwoGroups(size_t N) {
  size_t All = (N + 63) / 64 * 64, Group = 32;
  clEnqueueNDRangeKernel(Queue, build(), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void testsBothSizes(size_t All) {
  size_t Group = 24;
  if (All % 64 == 0 && All % 3 == 0)
    clEnqueueNDRangeKernel(Queue, build(), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void testsForVectors(size_t All) {
  size_t Group = 10;
  if (All % 4 == 0)
    clEnqueueNDRangeKernel(Queue, build(), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void picksByRemainder(size_t All) {
  size_t Group = All % 64 == 0 ? 64 : 24;
  clEnqueueNDRangeKernel(Queue, build(), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void onlyMultiplies(size_t Rows) {
  size_t All = Rows * 64, Group = 24;
  clEnqueueNDRangeKernel(Queue, build(), 1, NULL, &All, &Group, 0, NULL, NULL);
}
