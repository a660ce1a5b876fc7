// RUN: %expect rebuild-with-kernels %s

#include "Inputs/common.h"

extern const char *Source;

static cl_program built(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, "", NULL, NULL);
  return P;
}

static void launch(cl_kernel K) {
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

// Faults.

void kernelStillExists(void) {
  cl_program P = built();
  cl_kernel K = clCreateKernel(P, "k", NULL);
  clBuildProgram(P, 1, &Device, "-DFAST", NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is built again while its kernel 'k' exists{{.*}}[opencl-rebuild-with-kernels]
  // CHECK: note: the kernel is created here
  clReleaseKernel(K);
}

void launchStillRuns(void) {
  cl_program P = built();
  cl_kernel K = clCreateKernel(P, "k", NULL);
  launch(K);
  clReleaseKernel(K);
  clCompileProgram(P, 1, &Device, "-DFAST", 0, NULL, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is built again while a launch may still hold{{.*}}[opencl-rebuild-with-kernels]
}

void tunes(cl_program P, const char **Options, int Variants) {
  for (int I = 0; I < Variants; ++I) {
    clBuildProgram(P, 1, &Device, Options[I], NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is built again{{.*}}[opencl-rebuild-with-kernels]
    launch(clCreateKernel(P, "k", NULL));
    clFinish(Queue);
  }
}

// Legal look-alikes.

void finishedAndReleased(cl_program P, const char **Options, int Variants) {
  for (int I = 0; I < Variants; ++I) {
    clBuildProgram(P, 1, &Device, Options[I], NULL, NULL);
    cl_kernel K = clCreateKernel(P, "k", NULL);
    launch(K);
    clReleaseKernel(K);
    clFinish(Queue);
  }
}

void anotherProgram(void) {
  launch(clCreateKernel(built(), "k", NULL));
  built();
}

void retire(cl_kernel);
void releasedOutOfSight(void) {
  cl_program P = built();
  retire(clCreateKernel(P, "k", NULL));
  clBuildProgram(P, 1, &Device, "-DFAST", NULL, NULL);
}

void buildsOrUses(cl_program P, int Fresh) {
  if (!Fresh)
    clCreateKernel(P, "k", NULL);
  if (Fresh)
    clBuildProgram(P, 1, &Device, "", NULL, NULL);
}

int expectsTheError(void) {
  cl_program P = built();
  clCreateKernel(P, "k", NULL);
  return clBuildProgram(P, 1, &Device, "", NULL, NULL) == CL_INVALID_OPERATION;
}
