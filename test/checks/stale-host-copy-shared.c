// A source that serves more than one purpose.
// RUN: %expect stale-host-copy %s

#include "Inputs/kernels.h"

static cl_mem copyOf(int *Data) {
  return clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
}

static void launch(cl_mem B) {
  SET(Kernel, 0, B);
  LAUNCH(Kernel);
}

// Faults.

void changesAfterASecondCopy(void) {
  int Data[Count] = {0};
  cl_mem First = copyOf(Data), Second = copyOf(Data);
  Data[0] = 41;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after 'First' was{{.*}}[opencl-stale-host-copy]
  launch(First);
}

void changesAgainAfterARefill(cl_mem Other) {
  int Data[Count] = {0};
  cl_mem B = copyOf(Data);
  Data[0] = 1;
  clEnqueueWriteBuffer(Queue, Other, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  Data[0] = 2;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is changed after 'B' was{{.*}}[opencl-stale-host-copy]
  launch(B);
}

// Legal look-alikes.

void preparesTheNextRound(cl_mem Other, int Rounds) {
  int Data[Count] = {0};
  cl_mem B = copyOf(Data);
  for (int I = 0; I < Rounds; ++I) {
    clEnqueueWriteBuffer(Queue, Other, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
    Data[0] = I;
    launch(B);
  }
}

int keepsTheExpectedAnswer(void) {
  int Data[Count] = {0};
  cl_mem First = copyOf(Data), Second = copyOf(Data);
  Data[0] = 42;
  launch(Second);
  return Data[0];
}

void leavesItToTheCaller(int *Data) {
  cl_mem First = copyOf(Data), Second = copyOf(Data);
  Data[0] = 42;
  launch(Second);
}

void worksOutTheAnswerOverTwoLines(void) {
  int Data[Count] = {0};
  cl_mem B = copyOf(Data);
  Data[0] = //
      Data[0] + 1;
  launch(B);
}

int readsItsOwnDataAfterTheLaunch(void) {
  int Data[Count] = {0};
  cl_mem B = copyOf(Data);
  Data[0] = 1;
  launch(B);
  return Data[0];
}
