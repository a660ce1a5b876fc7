// RUN: %expect program-not-built %s

#include "Inputs/common.h"

static cl_program start(cl_platform_id Platform, const char *Text, cl_device_id *Two,
                        cl_command_queue *Second) {
  MUST(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_GPU, 2, Two, NULL));
  cl_context C = clCreateContext(NULL, 2, Two, NULL, NULL, NULL);
  *Second = clCreateCommandQueue(C, Two[1], 0, NULL);
  return clCreateProgramWithSource(C, 1, &Text, NULL, NULL);
}
#define START cl_device_id Two[2]; cl_command_queue Q; cl_program P = start(Platform, Text, Two, &Q)
#define RUN clEnqueueTask(Q, clCreateKernel(P, "k", NULL), 0, NULL, NULL)

// Faults.

void builtForFirst(cl_platform_id Platform, const char *Text) {
  START;
  clBuildProgram(P, 1, Two, "", NULL, NULL);
  RUN;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program of the kernel has not been built for the device of 'Q'{{.*}}[opencl-program-not-built]
}

// Legal look-alikes.

void builtForSecond(cl_platform_id Platform, const char *Text) {
  START;
  clBuildProgram(P, 1, &Two[1], "", NULL, NULL);
  RUN;
}

void builtForBoth(cl_platform_id Platform, const char *Text) {
  START;
  clBuildProgram(P, 2, Two, "", NULL, NULL);
  RUN;
}

void builtForAll(cl_platform_id Platform, const char *Text) {
  START;
  clBuildProgram(P, 0, NULL, "", NULL, NULL);
  RUN;
}

void builtInTurn(cl_platform_id Platform, const char *Text, int N) {
  START;
  for (int I = 0; I < N; ++I)
    clBuildProgram(P, 1, &Two[I], "", NULL, NULL);
  RUN;
}

void builtForSome(cl_platform_id Platform, const char *Text, int N) {
  START;
  clBuildProgram(P, N, Two, "", NULL, NULL);
  RUN;
}
