// RUN: %expect program-not-built %s
// The build is skipped only if CL_PROGRAM_BUILD_STATUS says that the program is
// built.

#include "Inputs/common.h"

extern const char *Source;

void asksStatus(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  cl_build_status Status;
  clGetProgramBuildInfo(P, Device, CL_PROGRAM_BUILD_STATUS, sizeof Status, &Status, NULL);
  if (Status != CL_BUILD_SUCCESS)
    clBuildProgram(P, 1, &Device, "", NULL, NULL);
  clCreateKernel(P, "k", NULL);
}
