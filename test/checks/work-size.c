// RUN: %expect work-size %s

#include "Inputs/common.h"

extern const char *Source;

static cl_kernel build(const char *Options) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, Options, NULL, NULL);
  return clCreateKernel(P, "k", NULL);
}

// Faults.

void doesNotDivide(void) {
  size_t All = 100, Group = 16;
  clEnqueueNDRangeKernel(Queue, build(NULL), 1, NULL, &All, &Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size 16 does not divide the global size 100{{.*}}[opencl-work-size]
}

void secondDimension(void) {
  size_t All[] = {1920, 1080}, Group[] = {16, 16};
  clEnqueueNDRangeKernel(Queue, build("-cl-std=CL1.2"), 2, NULL, All, Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size 16 does not divide the global size 1080 in dimension 1{{.*}}[opencl-work-size]
}

void tooFewSizes(void) {
  clEnqueueNDRangeKernel(Queue, Kernel, 2, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 2 dimensions, but 'Global' holds only 1{{.*}}[opencl-work-size]
}

void arrayOfInt(void) {
  int All[2] = {8, 8};
  clEnqueueNDRangeKernel(Queue, Kernel, 2, NULL, (size_t *)All, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'All' has elements of 4 bytes, but clEnqueueNDRangeKernel reads them as size_t{{.*}}[opencl-work-size]
}

void implicitZero(void) {
  size_t All[2] = {8, 8}, Group[2] = {8};
  clEnqueueNDRangeKernel(Queue, Kernel, 2, NULL, All, Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size in dimension 1 is 0{{.*}}[opencl-work-size]
}

void neverSet(void) {
  size_t All[2];
  All[0] = 8;
  clEnqueueNDRangeKernel(Queue, Kernel, 2, NULL, All, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the global size in dimension 1 has never been set{{.*}}[opencl-work-size]
}

void noDimensions(void) {
  clEnqueueNDRangeKernel(Queue, Kernel, 0, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 0 dimensions, which is an error{{.*}}[opencl-work-size]
}

static void launchCube(const size_t *All) {
  clEnqueueNDRangeKernel(Queue, Kernel, 3, NULL, All, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 3 dimensions, but 'All' holds only 2{{.*}}[opencl-work-size]
}

void squareInCaller(void) {
  size_t All[2] = {8, 8};
  launchCube(All);
}

// Legal look-alikes.

void driverChooses(void) {
  size_t All = 101;
  clEnqueueNDRangeKernel(Queue, build(NULL), 1, NULL, &All, NULL, 0, NULL, NULL);
}

void roundedUp(void) {
  size_t Group = 16, All = (100 + Group - 1) / Group * Group;
  clEnqueueNDRangeKernel(Queue, build(NULL), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void nonUniform(const char *Options) {
  size_t All = 100, Group = 16;
  clEnqueueNDRangeKernel(Queue, build("-cl-std=CL2.0"), 1, NULL, &All, &Group, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, build("-w -cl-std=CL3.0"), 1, NULL, &All, &Group, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, build(Options), 1, NULL, &All, &Group, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &All, &Group, 0, NULL, NULL);
}

void optionsPrinted(int Version) {
  char Options[64] = "";
  size_t All = 100, Group = 16;
  snprintf(Options, sizeof Options, "-cl-std=CL%d.0", Version);
  clEnqueueNDRangeKernel(Queue, build(Options), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void optionsAppended(void) {
  char Options[64] = "-w";
  size_t All = 100, Group = 16;
  strcat(Options, " -cl-std=CL2.0");
  clEnqueueNDRangeKernel(Queue, build(Options), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void shrinksToFit(void) {
  size_t All = 100, Group = 64;
  while (All % Group)
    --Group;
  clEnqueueNDRangeKernel(Queue, build(NULL), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void surplusElements(void) {
  size_t All[3] = {64}, Group[3] = {16};
  clEnqueueNDRangeKernel(Queue, build(NULL), 1, NULL, All, Group, 0, NULL, NULL);
}

void emptyLaunch(void) {
  size_t None = 0;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &None, NULL, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, NULL, NULL, 0, NULL, NULL);
}

void zeroMeansNull(void) {
  size_t Group = 0;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, Group ? &Group : NULL, 0, NULL, NULL);
}

void queried(void) {
  size_t Group = 0;
  clGetKernelWorkGroupInfo(Kernel, Device, CL_KERNEL_WORK_GROUP_SIZE, sizeof Group, &Group, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, &Group, 0, NULL, NULL);
}

void filledPerDimension(cl_uint N) {
  size_t All[3], Group[3] = {0};
  for (cl_uint I = 0; I < N; ++I) {
    All[I] = 64;
    Group[I] = 4;
  }
  clEnqueueNDRangeKernel(Queue, Kernel, N, NULL, All, Group, 0, NULL, NULL);
}

void chosenTogether(int Flat) {
  size_t Line[1] = {64}, Square[2] = {8, 8};
  clEnqueueNDRangeKernel(Queue, Kernel, Flat ? 1 : 2, NULL, Flat ? Line : Square, NULL, 0, NULL,
                         NULL);
}

void adjacentMembers(void) {
  struct {
    size_t X, Y;
  } All = {8, 8};
  clEnqueueNDRangeKernel(Queue, Kernel, 2, NULL, &All.X, NULL, 0, NULL, NULL);
}

void unusedDimensions(int Flat) {
  size_t All[2], Group[2];
  All[0] = 64;
  Group[0] = 8;
  if (!Flat) {
    All[1] = 64;
    Group[1] = 8;
  }
  clEnqueueNDRangeKernel(Queue, Kernel, Flat ? 1 : 2, NULL, All, Group, 0, NULL, NULL);
}

void fromBinary(const unsigned char *Bits, size_t N) {
  cl_program P = clCreateProgramWithBinary(Context, 1, &Device, &N, &Bits, NULL, NULL);
  size_t All = 100, Group = 16;
  clBuildProgram(P, 1, &Device, "", NULL, NULL);
  clEnqueueNDRangeKernel(Queue, clCreateKernel(P, "k", NULL), 1, NULL, &All, &Group, 0, NULL, NULL);
}

void nullUnlessItDivides(void) {
  size_t All = 100, Group = 16;
  clEnqueueNDRangeKernel(Queue, build(NULL), 1, NULL, &All, All % Group ? NULL : &Group, 0, NULL,
                         NULL);
}
