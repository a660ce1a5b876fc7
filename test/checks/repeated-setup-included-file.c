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

// The loop rewrites a file that the source includes.
void rewritesIncludedFile(int N) {
  for (int I = 0; I < N; ++I) {
    FILE *Header = fopen("tile.h", "w");
    fprintf(Header, "#define TILE %d", I);
    fclose(Header);
    runOnce("#include <tile.h>", "-I.", Device);
  }
}
