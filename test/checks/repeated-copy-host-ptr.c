// RUN: %expect repeated-copy-host-ptr %s

#include "Inputs/common.h"

// Faults.

void everyIteration(int *Host, int N) {
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is created with CL_MEM_COPY_HOST_PTR on every iteration{{.*}}[opencl-repeated-copy-host-ptr]
    // CHECK: note: in this loop
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clFinish(Queue);
    clReleaseMemObject(B);
  }
}

void releasesWithoutWaiting(int *Host, int N) {
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host + I * Count, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is created with{{.*}}[opencl-repeated-copy-host-ptr]
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
    clReleaseMemObject(B);
  }
}

void losesPrevious(int *Host) {
  for (int I = 0; I < 1000; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is created with{{.*}}[opencl-repeated-copy-host-ptr]
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clFinish(Queue);
  }
}

static void step(int *Host, size_t Bytes) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Bytes, Host, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is created with{{.*}}[opencl-repeated-copy-host-ptr]
  // CHECK: note: through this call to 'step'
  // CHECK: note: in this loop
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  clReleaseMemObject(B);
}

void inCallee(int *Host, int Length, int N) {
  for (int I = 0; I < N; ++I)
    step(Host, Length * sizeof(int));
}

struct Solver {
  cl_mem Input;
};

void replacesField(struct Solver *S, int *Host, int N) {
  for (int I = 0; I < N; ++I) {
    if (S->Input)
      clReleaseMemObject(S->Input);
    S->Input = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is created with{{.*}}[opencl-repeated-copy-host-ptr]
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &S->Input);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clFinish(Queue);
  }
}

// Legal look-alikes.

void sizeChanges(int *Host, size_t *Sizes, int N) {
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Sizes[I], Host, NULL);
    clReleaseMemObject(B);
  }
}

void sizeDoubles(int *Host) {
  for (size_t Bytes = 4; Bytes < 65536; Bytes *= 2)
    clReleaseMemObject(clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Bytes, Host, NULL));
}

void keepsAll(cl_mem *All, int *Host, int N) {
  for (int I = 0; I < N; ++I)
    All[I] = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
}

void createsLazily(int *Host, int N) {
  cl_mem B = NULL;
  for (int I = 0; I < N; ++I) {
    if (!B)
      B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  }
}

void stillInFlight(int *Host, int N) {
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clReleaseMemObject(B);
  }
  clFinish(Queue);
}

static cl_mem upload(int *Host) {
  return clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
}

void callsFactory(int *Host) {
  clReleaseMemObject(upload(Host));
  clReleaseMemObject(upload(Host));
}

void onePerContext(cl_context *Contexts, int *Host, int N) {
  for (int I = 0; I < N; ++I)
    clReleaseMemObject(clCreateBuffer(Contexts[I], CL_MEM_COPY_HOST_PTR, Size, Host, NULL));
}

void oneWayOfSeveral(const int *Ways, int Rounds, int *Data) {
  for (int I = 0; I < Rounds; ++I)
    if (Ways[I] == 0)
      clReleaseMemObject(clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL));
}

void buildsEachCase(const char **Sources, int Cases, int *Data) {
  for (int I = 0; I < Cases; ++I) {
    cl_program P = clCreateProgramWithSource(Context, 1, &Sources[I], NULL, NULL);
    clBuildProgram(P, 0, NULL, NULL, NULL, NULL);
    cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
    clReleaseMemObject(B);
    clReleaseProgram(P);
  }
}
