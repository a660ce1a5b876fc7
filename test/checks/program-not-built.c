// RUN: %expect program-not-built %s

#include "Inputs/common.h"

extern const char *Source;

// Faults.

void fromSource(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clCreateKernel(P, "k", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has not been built{{.*}}[opencl-program-not-built]
}

void fromBinary(const unsigned char *Bits, size_t N) {
  cl_program P = clCreateProgramWithBinary(Context, 1, &Device, &N, &Bits, NULL, NULL);
  clCreateKernel(P, "k", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has not been built{{.*}}[opencl-program-not-built]
}

void fromIntermediate(const void *Bits, size_t N, cl_kernel *All) {
  cl_program P = clCreateProgramWithIL(Context, Bits, N, NULL);
  clCreateKernelsInProgram(P, 1, All, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has not been built{{.*}}[opencl-program-not-built]
}

void onlyCompiled(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clCompileProgram(P, 1, &Device, "", 0, NULL, NULL, NULL, NULL);
  clCreateKernel(P, "k", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has not been built{{.*}}[opencl-program-not-built]
}

static cl_program load(const unsigned char *Cached, size_t N) {
  if (Cached)
    return clCreateProgramWithBinary(Context, 1, &Device, &N, &Cached, NULL, NULL);
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, "", NULL, NULL);
  return P;
}

void cacheSkipsBuild(const unsigned char *Cached, size_t N) {
  cl_program P = load(Cached, N);
  clCreateKernel(P, "k", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' has not been built{{.*}}[opencl-program-not-built]
}

void buildsTheOther(void) {
  cl_program First = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL),
             Second = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(First, 1, &Device, "", NULL, NULL);
  clBuildProgram(First, 1, &Device, "", NULL, NULL);
  clCreateKernel(Second, "k", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Second' has not been built{{.*}}[opencl-program-not-built]
}

static cl_program loadSource(void) { return clCreateProgramWithSource(Context, 1, &Source, NULL, NULL); }
void firstUser(void) { clCreateKernel(loadSource(), "k", NULL); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} has not been built{{.*}}[opencl-program-not-built]
// The one edit in `loadSource` mends this too.
void secondUser(void) { clCreateKernel(loadSource(), "k", NULL); }

// Legal look-alikes.

void linked(void) {
  cl_program Part = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clCompileProgram(Part, 1, &Device, "", 0, NULL, NULL, NULL, NULL);
  clCreateKernel(clLinkProgram(Context, 1, &Device, "", 1, &Part, NULL, NULL, NULL), "k", NULL);
}

void builtIn(void) {
  clCreateKernel(clCreateProgramWithBuiltInKernels(Context, 1, &Device, "k", NULL), "k", NULL);
}

void CL_CALLBACK onBuilt(cl_program P, void *Data);
void awaitBuild(void);

void withCallback(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, "", onBuilt, NULL);
  awaitBuild();
  clCreateKernel(P, "k", NULL);
}

void buildOrDie(cl_program P);

void builtOutOfSight(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  buildOrDie(P);
  clCreateKernel(P, "k", NULL);
}

cl_program Program;
void buildGlobal(void);

void globalBuiltOutOfSight(void) {
  Program = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  buildGlobal();
  clCreateKernel(Program, "k", NULL);
}

void perDevice(cl_device_id *All, int N) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  for (int I = 0; I < N; ++I)
    clBuildProgram(P, 1, &All[I], "", NULL, NULL);
  clCreateKernel(P, "k", NULL);
}

void retries(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  if (clBuildProgram(P, 1, &Device, "-cl-std=CL2.0", NULL, NULL) != CL_SUCCESS)
    MUST(clBuildProgram(P, 1, &Device, "", NULL, NULL));
  clCreateKernel(P, "k", NULL);
}

void chainOfStatuses(void) {
  cl_int Err;
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, &Err);
  if (Err == CL_SUCCESS)
    Err = clBuildProgram(P, 1, &Device, "", NULL, NULL);
  if (Err == CL_SUCCESS)
    clCreateKernel(P, "k", &Err);
}
