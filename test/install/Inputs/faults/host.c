#include <CL/cl.h>
#include <stddef.h>
#include <stdio.h>

const char *load(const char *path);

void prepare(cl_context context) {
  const char *source = load("scale.cl");
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "scale", NULL);
  float factor = 2;
  clSetKernelArg(kernel, 1, sizeof factor, &factor);
  clReleaseProgram(program);
}
