// RUN: %expect list-length %s

#include "Inputs/common.h"

// Faults.

void tooManyStrings(const char *Head, const char *Body) {
  const char *Parts[] = {Head, Body};
  clCreateProgramWithSource(Context, 3, Parts, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateProgramWithSource reads 3 entries, but 'Parts' holds only 2{{.*}}[opencl-list-length]
}

void oneLength(const char **Parts, size_t Length) {
  clCreateProgramWithSource(Context, 2, Parts, &Length, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateProgramWithSource reads 2 entries, but 'Length' holds only 1{{.*}}[opencl-list-length]
}

void sizeAsCount(void) {
  cl_platform_id All[4];
  clGetPlatformIDs(sizeof All, All, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clGetPlatformIDs may write 32 entries, but 'All' holds only 4; that count is its size in bytes, so give each entry the size of its type{{.*}}[opencl-list-length]
}

void countAsSize(cl_platform_id P) {
  cl_uint N;
  MUST(clGetDeviceIDs(P, CL_DEVICE_TYPE_ALL, 0, NULL, &N));
  cl_device_id *All = malloc(N);
  clGetDeviceIDs(P, CL_DEVICE_TYPE_ALL, N, All, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clGetDeviceIDs may write more entries, but 'All' holds fewer{{.*}}[opencl-list-length]
}

void allIntoOne(void) {
  cl_uint N;
  cl_platform_id P;
  MUST(clGetPlatformIDs(0, NULL, &N));
  clGetPlatformIDs(N, &P, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clGetPlatformIDs may write as many entries as the system has, but 'P' holds only 1{{.*}}[opencl-list-length]
}

void contextOfAll(cl_platform_id P) {
  cl_uint N;
  cl_device_id D;
  MUST(clGetDeviceIDs(P, CL_DEVICE_TYPE_GPU, 1, &D, &N));
  clCreateContext(NULL, N, &D, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateContext reads as many entries as the system has, but 'D' holds only 1{{.*}}[opencl-list-length]
}

void countWithoutList(cl_program P) {
  clBuildProgram(P, 1, NULL, "", NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clBuildProgram is given a count, but no list{{.*}}[opencl-list-length]
}

void listWithoutCount(cl_program P, cl_device_id D) {
  clBuildProgram(P, 0, &D, "", NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'D' is passed with a count of 0, which is an error{{.*}}[opencl-list-length]
}

void linksTooMany(cl_program P) {
  clLinkProgram(Context, 0, NULL, "", 2, &P, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clLinkProgram reads 2 entries, but 'P' holds only 1{{.*}}[opencl-list-length]
}

void migratesTooMany(cl_mem B) {
  clEnqueueMigrateMemObjects(Queue, 2, &B, 0, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueMigrateMemObjects reads 2 entries, but 'B' holds only 1{{.*}}[opencl-list-length]
}

void tooManyKernels(cl_program P) {
  cl_kernel All[2];
  clCreateKernelsInProgram(P, 4, All, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateKernelsInProgram may write 4 entries, but 'All' holds only 2{{.*}}[opencl-list-length]
}

void oneStatus(cl_device_id *Two, size_t *Lengths, const unsigned char **Bits) {
  cl_int Status;
  clCreateProgramWithBinary(Context, 2, Two, Lengths, Bits, &Status, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateProgramWithBinary may write 2 entries, but 'Status' holds only 1{{.*}}[opencl-list-length]
}

void pastMemberArray(cl_mem A, cl_mem B, cl_mem C) {
  struct { cl_mem Inputs[2], Out; } All = {{A, B}, C};
  clEnqueueMigrateMemObjects(Queue, 3, All.Inputs, 0, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueMigrateMemObjects reads 3 entries, but 'All.Inputs' holds only 2; pass its real length{{.*}}[opencl-list-length]
}

// Legal look-alikes.

void twoSteps(cl_platform_id P) {
  cl_uint N;
  MUST(clGetDeviceIDs(P, CL_DEVICE_TYPE_ALL, 0, NULL, &N));
  cl_device_id *All = calloc(N, sizeof *All);
  MUST(clGetDeviceIDs(P, CL_DEVICE_TYPE_ALL, N, All, NULL));
  clCreateContext(NULL, N - 1, &All[1], NULL, NULL, NULL);
}

void roomyArray(void) {
  cl_uint N;
  cl_platform_id All[16];
  MUST(clGetPlatformIDs(0, NULL, &N));
  clGetPlatformIDs(N, All, NULL);
}

void clamped(void) {
  cl_uint N;
  cl_platform_id P;
  MUST(clGetPlatformIDs(0, NULL, &N));
  clGetPlatformIDs(N > 1 ? 1 : N, &P, NULL);
}

void exactlyOne(cl_platform_id P) {
  cl_uint N;
  cl_device_id D;
  MUST(clGetDeviceIDs(P, CL_DEVICE_TYPE_GPU, 1, &D, &N));
  if (N != 1)
    return;
  clCreateContext(NULL, N, &D, NULL, NULL, NULL);
}

void defaultDevice(cl_platform_id P) {
  cl_uint N;
  cl_device_id D;
  MUST(clGetDeviceIDs(P, CL_DEVICE_TYPE_DEFAULT, 1, &D, &N));
  clCreateContext(NULL, N, &D, NULL, NULL, NULL);
}

void appended(cl_platform_id *Platforms, cl_uint N) {
  cl_device_id All[16];
  cl_uint Used = 0, Found;
  for (cl_uint I = 0; I < N && Used < 16; ++I)
    if (clGetDeviceIDs(Platforms[I], CL_DEVICE_TYPE_ALL, 16 - Used, &All[Used], &Found) == 0)
      Used += Found;
}

void optionalParts(const char *Head, const char *Body) {
  const char *Parts[] = {Head, Body};
  clCreateProgramWithSource(Context, Head ? 2 : 1, Head ? Parts : &Body, NULL, NULL);
}

void optionalDevice(cl_program P, cl_device_id D) {
  clBuildProgram(P, D ? 1 : 0, D ? &D : NULL, "", NULL, NULL);
}

struct Pair {
  cl_mem In, Out;
};
void membersAsList(struct Pair *Given, cl_mem A, cl_mem B) {
  struct Pair Both = {A, B};
  clEnqueueMigrateMemObjects(Queue, 2, &Both.In, 0, 0, NULL, NULL);
}

struct Devices {
  cl_uint Length;
  cl_device_id All[1];
};
void trailingArray(cl_platform_id P) {
  cl_uint N;
  MUST(clGetDeviceIDs(P, CL_DEVICE_TYPE_ALL, 0, NULL, &N));
  struct Devices *List = malloc(sizeof *List + N * sizeof(cl_device_id));
  clGetDeviceIDs(P, CL_DEVICE_TYPE_ALL, N, List->All, NULL);
}

void formats(void) {
  cl_uint N;
  MUST(clGetSupportedImageFormats(Context, 0, CL_MEM_OBJECT_IMAGE2D, 0, NULL, &N));
  cl_image_format *All = malloc(N * sizeof *All);
  clGetSupportedImageFormats(Context, 0, CL_MEM_OBJECT_IMAGE2D, N, All, NULL);
}
