// RUN: %expect unchecked-error %s

#include "Inputs/common.h"

#include <assert.h>

extern int Host[Count];

// Faults.

void dropped(void) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clEnqueueNDRangeKernel is dropped{{.*}}[opencl-unchecked-error]
}

void overwritten(cl_mem B) {
  cl_int Err;
  Err = clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clEnqueueReadBuffer is stored, but never looked at{{.*}}[opencl-unchecked-error]
  Err = clFinish(Queue);
  MUST(Err);
}

void storedOnly(void) {
  cl_int Err;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, &Err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clCreateBuffer is stored, but never looked at{{.*}}[opencl-unchecked-error]
  MUST(clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL));
}

void neitherStatusNorHandle(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clCreateBuffer is dropped{{.*}}[opencl-unchecked-error]
  MUST(clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL));
}

void asserted(void) {
  cl_int Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clEnqueueNDRangeKernel is tested only by assert{{.*}}[opencl-unchecked-error]
  assert(Err == CL_SUCCESS);
}

// Legal look-alikes.

void handleTested(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (!B)
    exit(1);
}

cl_mem handleReturned(void) { return clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL); }

void mappingTested(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  if (P)
    *P = 1;
}

void accumulated(cl_mem B) {
  cl_int Err = clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  Err |= clSetKernelArg(Kernel, 1, sizeof(cl_mem), &B);
  MUST(Err);
}

cl_int returned(void) { return clFinish(Queue); }

cl_mem toCaller(cl_int *Err) { return clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, Err); }

struct Job {
  cl_int Status;
};

void keptInField(struct Job *J) {
  J->Status = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void report(cl_int Status);

void passedOn(void) {
  report(clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL));
  cl_int Err = clFlush(Queue);
  printf("%d", Err);
}

void castToVoid(void) {
  (void)clFlush(Queue);
  cl_int Err = clFinish(Queue);
  (void)Err;
}

void assertedAndReturned(cl_int *Result) {
  *Result = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  assert(*Result == CL_SUCCESS);
}

void testedThenAborted(void) {
  if (clFinish(Queue) != CL_SUCCESS)
    assert(!"the queue has failed");
}

void retried(void) {
  cl_int Err = clFinish(Queue);
  if (Err != CL_SUCCESS)
    Err = clEnqueueBarrierWithWaitList(Queue, 0, NULL, NULL);
  if (Err != CL_SUCCESS)
    abort();
}

void remember(cl_int *);
void progress(void);
int testedAfterUnseenCode(void) {
  cl_int Err;
  remember(&Err);
  Err = clFinish(Queue);
  progress();
  return Err != CL_SUCCESS;
}

void switched(void) {
  switch (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL)) {
  case CL_SUCCESS:
    break;
  default:
    exit(1);
  }
}

void testedTogether(void) {
  cl_int First = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL),
         Second = clFinish(Queue);
  if (First || Second)
    exit(1);
}

void testedInLoop(void) {
  cl_int All[2];
  All[0] = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  All[1] = clFinish(Queue);
  for (int I = 0; I < 2; ++I)
    MUST(All[I]);
}

void eitherOne(void) {
  cl_int Err;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, &Err);
  if (!B || Err != CL_SUCCESS)
    exit(1);
}

cl_int keepsFirstError(void) {
  cl_int Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL),
         Later = clFinish(Queue);
  return Err ? Err : Later;
}

void references(cl_mem B) {
  clRetainMemObject(B);
  clReleaseMemObject(B);
}
