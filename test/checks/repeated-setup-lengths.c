// RUN: %expect repeated-setup %s

#include "Inputs/common.h"

static void launch(cl_program P) {
  cl_kernel K = clCreateKernel(P, "step", NULL);
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  clReleaseKernel(K);
}

static cl_program load(const char *Source) {
  return clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
}

static void runOnce(const char *Source, const char *Options, cl_device_id On) {
  cl_program P = load(Source);
  clBuildProgram(P, 1, &On, Options, NULL, NULL);
  launch(P);
  clReleaseProgram(P);
}

// The lengths make each source different.
void prefixesOfOneText(const char *Source, size_t *Lengths, int N) {
  for (int I = 0; I < N; ++I) {
    cl_program P = clCreateProgramWithSource(Context, 1, &Source, &Lengths[I], NULL);
    clBuildProgram(P, 0, NULL, "", NULL, NULL);
    launch(P);
    clReleaseProgram(P);
  }
}
