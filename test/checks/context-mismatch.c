// RUN: %expect context-mismatch %s

#include "Inputs/common.h"

extern int Host[Count];

extern const char *Source;

// Faults.

void bufferOfOtherContext(void) {
  cl_context First = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL),
             Second = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  cl_command_queue Q = clCreateCommandQueueWithProperties(First, Device, NULL, NULL);
  cl_mem B = clCreateBuffer(Second, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Q, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' belongs to another context than 'Q'{{.*}}[opencl-context-mismatch]
}

void eventOfOtherContext(void) {
  cl_command_queue First = clCreateCommandQueueWithProperties(
                       clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), Device, NULL, NULL),
                   Second = clCreateCommandQueueWithProperties(
                       clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), Device, NULL, NULL);
  cl_event E;
  clEnqueueMarkerWithWaitList(First, 0, NULL, &E);
  clEnqueueBarrierWithWaitList(Second, 1, &E, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: an event in 'E' belongs to another context than 'Second'{{.*}}[opencl-context-mismatch]
}

static cl_kernel buildInOwnContext(void) {
  cl_program P = clCreateProgramWithSource(clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), 1,
                                           &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, NULL, NULL, NULL);
  return clCreateKernel(P, "k", NULL);
}

void argumentOfOtherContext(void) {
  cl_kernel K = buildInOwnContext();
  cl_mem B = clCreateBuffer(clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), CL_MEM_READ_WRITE,
                            Size, NULL, NULL);
  clSetKernelArg(K, 0, sizeof B, &B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' belongs to another context than 'K'{{.*}}[opencl-context-mismatch]
}

void kernelOfOtherContext(void) {
  cl_command_queue Q = clCreateCommandQueueWithProperties(
      clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), Device, NULL, NULL);
  cl_kernel K = buildInOwnContext();
  clEnqueueTask(Q, K, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'K' belongs to another context than 'Q'{{.*}}[opencl-context-mismatch]
}

struct Gpu {
  cl_context Owner;
  cl_command_queue Commands;
  cl_mem Data;
};

static void openGpu(struct Gpu *G) {
  G->Owner = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  G->Commands = clCreateCommandQueueWithProperties(G->Owner, Device, NULL, NULL);
  G->Data = clCreateBuffer(G->Owner, CL_MEM_READ_WRITE, Size, NULL, NULL);
}

void copiesBetweenContexts(void) {
  struct Gpu A, B;
  openGpu(&A);
  openGpu(&B);
  clEnqueueCopyBuffer(A.Commands, A.Data, B.Data, 0, 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B.Data' belongs to another context than 'A.Commands'{{.*}}[opencl-context-mismatch]
}

// Legal look-alikes.

void severalQueues(cl_device_id *Both) {
  cl_context C = clCreateContext(NULL, 2, Both, NULL, NULL, NULL);
  cl_mem B = clCreateBuffer(C, CL_MEM_READ_WRITE, Size, NULL, NULL);
  for (int I = 0; I < 2; ++I) {
    cl_command_queue Q = clCreateCommandQueueWithProperties(C, Both[I], NULL, NULL);
    clEnqueueReadBuffer(Q, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  }
}

void contextByQuery(void) {
  cl_command_queue Q = clCreateCommandQueueWithProperties(
      clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), Device, NULL, NULL);
  cl_context C;
  clGetCommandQueueInfo(Q, CL_QUEUE_CONTEXT, sizeof C, &C, NULL);
  clEnqueueReadBuffer(Q, clCreateBuffer(C, CL_MEM_READ_WRITE, Size, NULL, NULL), CL_TRUE, 0, Size,
                      Host, 0, NULL, NULL);
}

void parametersMayBeEqual(cl_context A, cl_context B) {
  clEnqueueReadBuffer(clCreateCommandQueueWithProperties(A, Device, NULL, NULL),
                      clCreateBuffer(B, CL_MEM_READ_WRITE, Size, NULL, NULL), CL_TRUE, 0, Size,
                      Host, 0, NULL, NULL);
}

void eachItsOwn(int N) {
  struct Gpu All[8];
  for (int I = 0; I < N; ++I)
    openGpu(&All[I]);
  for (int I = 0; I < N; ++I)
    clEnqueueReadBuffer(All[I].Commands, All[I].Data, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void throughHost(void) {
  struct Gpu A, B;
  openGpu(&A);
  openGpu(&B);
  clEnqueueReadBuffer(A.Commands, A.Data, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clEnqueueWriteBuffer(B.Commands, B.Data, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void chosenTogether(int First) {
  struct Gpu A, B;
  openGpu(&A);
  openGpu(&B);
  clEnqueueReadBuffer(First ? A.Commands : B.Commands, First ? A.Data : B.Data, CL_TRUE, 0, Size,
                      Host, 0, NULL, NULL);
}

void fallsBack(void) {
  cl_context C = clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL);
  if (!C)
    C = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  clEnqueueReadBuffer(clCreateCommandQueueWithProperties(C, Device, NULL, NULL),
                      clCreateBuffer(C, CL_MEM_READ_WRITE, Size, NULL, NULL), CL_TRUE, 0, Size,
                      Host, 0, NULL, NULL);
}

static cl_context shared(void) {
  static cl_context Once;
  if (!Once)
    Once = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  return Once;
}
void logStep(void);

void lazyContext(void) {
  cl_command_queue Q = clCreateCommandQueueWithProperties(shared(), Device, NULL, NULL);
  logStep();
  clEnqueueReadBuffer(Q, clCreateBuffer(shared(), CL_MEM_READ_WRITE, Size, NULL, NULL), CL_TRUE, 0,
                      Size, Host, 0, NULL, NULL);
}

cl_context Current;

static cl_context current(void) {
  if (!Current)
    Current = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  return Current;
}

void lazyGlobalContext(void) {
  cl_command_queue Q = clCreateCommandQueueWithProperties(current(), Device, NULL, NULL);
  logStep();
  clEnqueueReadBuffer(Q, clCreateBuffer(current(), CL_MEM_READ_WRITE, Size, NULL, NULL), CL_TRUE, 0,
                      Size, Host, 0, NULL, NULL);
}
