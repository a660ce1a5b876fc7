// RUN: %expect kernel-never-launched %s

#include "Inputs/kernels.h"

static const char Source[] = "kernel void fill(global int *A) { A[get_global_id(0)] = 1; }"
                             "kernel void scale(global int *A) { A[get_global_id(0)] *= 2; }";

#define PREPARE(Name, Data)                                                                        \
  cl_kernel Name = clCreateKernel(programOf(Source, NULL), #Name, NULL);                           \
  SET(Name, 0, Data)
#define FETCH(Data, Out) clEnqueueReadBuffer(Queue, Data, CL_TRUE, 0, Size, Out, 0, NULL, NULL)

// Faults.

void launchesTheFirstAgain(cl_mem Data) {
  PREPARE(fill, Data);
  LAUNCH(fill);
  PREPARE(scale, Data);
  LAUNCH(fill);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fill' is launched again with the same arguments, and 'scale', which has just got its own, never is; launch that one{{.*}}[opencl-kernel-never-launched]
  clReleaseKernel(fill);
  clReleaseKernel(scale);
}

void forgetsTheLaunch(int *Out) {
  cl_mem Data = bufferOf(0);
  PREPARE(fill, Data);
  MUST(FETCH(Data, Out));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is read, but 'fill', which would write it, is never launched; launch it first{{.*}}[opencl-kernel-never-launched]
  clReleaseKernel(fill);
}

void wrongKernelInLoop(cl_mem Data, int Steps) {
  cl_program P = programOf(Source, NULL);
  cl_kernel Fill = clCreateKernel(P, "fill", NULL), Scale = clCreateKernel(P, "scale", NULL);
  for (int I = 0; I < Steps; ++I) {
    SET(Fill, 0, Data);
    LAUNCH(Fill);
    SET(Scale, 0, Data);
    LAUNCH(Fill);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fill' is launched again with the same arguments, and 'scale', which has just got its own, never is{{.*}}[opencl-kernel-never-launched]
  }
  clReleaseKernel(Fill);
  clReleaseKernel(Scale);
}

void mapsTheResult(void) {
  cl_mem Data = bufferOf(0);
  PREPARE(fill, Data);
  clEnqueueMapBuffer(Queue, Data, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is read, but 'fill', which would write it, is never launched{{.*}}[opencl-kernel-never-launched]
  clReleaseKernel(fill);
}

void copiesTheResult(cl_mem Copy) {
  cl_mem Data = bufferOf(0);
  PREPARE(fill, Data);
  clEnqueueCopyBuffer(Queue, Data, Copy, 0, 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is read, but 'fill', which would write it, is never launched{{.*}}[opencl-kernel-never-launched]
  clReleaseKernel(fill);
}

void preparedOnEitherPath(cl_mem Data, cl_mem Other, int InPlace) {
  cl_program P = programOf(Source, NULL);
  cl_kernel Fill = clCreateKernel(P, "fill", NULL), Scale = clCreateKernel(P, "scale", NULL);
  SET(Fill, 0, Data);
  LAUNCH(Fill);
  if (InPlace)
    SET(Scale, 0, Data);
  else
    SET(Scale, 0, Other);
  LAUNCH(Fill);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fill' is launched again with the same arguments, and 'scale', which has just got its own, never is{{.*}}[opencl-kernel-never-launched]
  clReleaseKernel(Scale);
}

// Legal look-alikes.

void launchesEach(cl_mem Data, int *Out) {
  PREPARE(fill, Data);
  LAUNCH(fill);
  PREPARE(scale, Data);
  LAUNCH(fill);
  FETCH(Data, Out);
  LAUNCH(scale);
  clReleaseKernel(scale);
}

void spareKernel(cl_mem Data, int *Out) {
  PREPARE(fill, Data);
  PREPARE(scale, Data);
  LAUNCH(fill);
  FETCH(Data, Out);
  clReleaseKernel(scale);
}

void warmsUpWithSpareKernel(cl_mem Data) {
  PREPARE(fill, Data);
  PREPARE(scale, Data);
  LAUNCH(fill);
  LAUNCH(fill);
  clReleaseKernel(scale);
}

void optionalLaunch(cl_mem Data, int *Out, int Steps) {
  PREPARE(fill, Data);
  for (int I = 0; I < Steps; ++I)
    LAUNCH(fill);
  FETCH(Data, Out);
  clReleaseKernel(fill);
}

void chosenLaunch(cl_mem Data, int *Out, int Scales) {
  PREPARE(fill, Data);
  PREPARE(scale, Data);
  LAUNCH(Scales ? scale : fill);
  FETCH(Data, Out);
  clReleaseKernel(scale);
}

void launchUnseen(cl_kernel);
void launchedElsewhere(cl_mem Data, int *Out) {
  PREPARE(fill, Data);
  launchUnseen(fill);
  FETCH(Data, Out);
  clReleaseKernel(fill);
}

void launchesClone(cl_mem Data, int *Out) {
  PREPARE(fill, Data);
  cl_kernel Twin = clCloneKernel(fill, NULL);
  FETCH(Data, Out);
  LAUNCH(Twin);
  clReleaseKernel(fill);
}

cl_kernel keptForLater(cl_mem Data, int *Out) {
  PREPARE(fill, Data);
  FETCH(Data, Out);
  return fill;
}

void mapsToUpdate(void) {
  cl_mem Data = bufferOf(0);
  PREPARE(fill, Data);
  clEnqueueMapBuffer(Queue, Data, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, Size,
                     0, NULL, NULL, NULL);
  clReleaseKernel(fill);
}

static void fillAndFetch(int *Out, int Steps) {
  cl_mem Data = bufferOf(0);
  PREPARE(fill, Data);
  if (Steps)
    LAUNCH(fill);
  FETCH(Data, Out);
  clReleaseKernel(fill);
}
void dryRun(int *Out) { fillAndFetch(Out, 0); }
