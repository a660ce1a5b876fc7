// The host's side of the tests that look for a kernel's source.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const cl_context context;

static inline cl_program build(const char *source, const char *options) {
  cl_program p = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(p, 0, NULL, options, NULL, NULL);
  return p;
}

// Passes a float as the first argument: a finding if the kernel is known to take something else.
#define PASS_FLOAT(program, name)                                                                  \
  do {                                                                                             \
    float value = 1;                                                                               \
    clSetKernelArg(clCreateKernel(program, name, NULL), 0, sizeof value, &value);                  \
  } while (0)
