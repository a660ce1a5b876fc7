// Shorthands for the tests in which the kernel's source is known.
#pragma once

#include "common.h"

/// Build options that the analysis cannot see.
extern const char *AnyOptions;

static inline cl_program programOf(const char *Source, const char *Options) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, Options, NULL, NULL);
  return P;
}

/// The kernel named `k`.
static inline cl_kernel kernelOf(const char *Source) {
  return clCreateKernel(programOf(Source, NULL), "k", NULL);
}

static inline cl_kernel kernelWith(const char *Options, const char *Source) {
  return clCreateKernel(programOf(Source, Options), "k", NULL);
}

static inline cl_mem bufferOf(cl_mem_flags Flags) {
  return clCreateBuffer(Context, Flags, Size, NULL, NULL);
}

#define SET(K, Index, Value) clSetKernelArg(K, Index, sizeof(Value), &(Value))
#define LAUNCH(K) clEnqueueNDRangeKernel(Queue, K, 1, NULL, &Global, NULL, 0, NULL, NULL)
