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

// Faults.

void buildsEachRound(const char *Source, int N) {
  for (int I = 0; I < N; ++I) {
    cl_program P = load(Source);
    clBuildProgram(P, 1, &Device, "-DN=1", NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the same source is built with the same options on
    // every iteration{{.*}}[opencl-repeated-setup] CHECK: note: in this loop
    launch(P);
    clReleaseProgram(P);
  }
}

static void step(void) {
  cl_program P = load("kernel void step() {}");
  clBuildProgram(P, 0, NULL, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the same source{{.*}}[opencl-repeated-setup]
  launch(P);
  clReleaseProgram(P);
}

void loopInCaller(void) {
  for (int I = 0; I < 100; ++I)
    step();
}

void contextEachRound(int N) {
  while (N--) {
    cl_context C = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a context for the same devices is created on every
    // iteration{{.*}}[opencl-repeated-setup]
    clReleaseContext(C);
  }
}

// Legal look-alikes.

void nextVariant(char *Text);

void somethingDiffers(const char **Sources, cl_device_id *Devices, int N) {
  char Text[64] = "";
  for (int I = 0; I < N; ++I)
    runOnce(Sources[I], "", Device);
  for (int I = 0; I < N; ++I)
    runOnce(Sources[0], "", Devices[I]);
  for (int I = 0; I < N; ++I) {
    snprintf(Text, sizeof(Text), "-DTILE=%d", I);
    runOnce(Sources[0], Text, Device);
  }
  for (int I = 0; I < N; ++I) {
    nextVariant(Text);
    runOnce(Text, "", Device);
  }
  for (int I = 0; I < N; ++I) {
    Text[7] = '0' + I;
    runOnce(Sources[0], Text, Device);
  }
}

void secondStringDiffers(const char *Header, const char **Bodies, int N) {
  for (int I = 0; I < N; ++I) {
    const char *Parts[] = {Header, Bodies[I]};
    cl_program P = clCreateProgramWithSource(Context, 2, Parts, NULL, NULL);
    clBuildProgram(P, 0, NULL, "", NULL, NULL);
    launch(P);
    clReleaseProgram(P);
  }
}

void buildsOnFirstUse(const char *Source, int N) {
  cl_program P = NULL;
  for (int I = 0; I < N; ++I) {
    if (!P) {
      P = load(Source);
      clBuildProgram(P, 0, NULL, "", NULL, NULL);
    }
    launch(P);
  }
}

cl_program retries(const char *Source) {
  for (int I = 0; I < 3; ++I) {
    cl_program P = load(Source);
    if (clBuildProgram(P, 0, NULL, "", NULL, NULL) == CL_SUCCESS)
      return P;
    clReleaseProgram(P);
  }
  return NULL;
}

void contextPerPlatform(cl_platform_id *Platforms, int N) {
  for (int I = 0; I < N; ++I) {
    cl_context_properties Properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)Platforms[I],
                                          0};
    clReleaseContext(clCreateContextFromType(Properties, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL));
  }
}

void contextPerDevice(cl_platform_id *Platforms, int N) {
  cl_device_id Found[4];
  for (int I = 0; I < N; ++I) {
    clGetDeviceIDs(Platforms[I], CL_DEVICE_TYPE_ALL, 4, Found, NULL);
    clReleaseContext(clCreateContext(NULL, 1, Found, NULL, NULL, NULL));
  }
}

void readsFileAgain(FILE *File, int N) {
  char Text[4096] = "";
  for (int I = 0; I < N; ++I) {
    fgets(Text, sizeof(Text), File);
    runOnce(Text, "", Device);
  }
}

void optionsGrow(const char *Source, int N) {
  char Options[256] = "";
  for (int I = 0; I < N; ++I) {
    strcat(Options, " -DMORE");
    runOnce(Source, Options, Device);
  }
}

void programPerContext(cl_context *Contexts, const char *Source, int N) {
  for (int I = 0; I < N; ++I) {
    cl_program P = clCreateProgramWithSource(Contexts[I], 1, &Source, NULL, NULL);
    clBuildProgram(P, 0, NULL, "", NULL, NULL);
    launch(P);
    clReleaseProgram(P);
  }
}
