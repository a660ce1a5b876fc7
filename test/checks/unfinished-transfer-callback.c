// RUN: %expect unfinished-transfer %s

#include "Inputs/common.h"

static void CL_CALLBACK show(cl_event Done, cl_int Status, void *Data) { printf("%d", *(int *)Data); }

#define READ(Done) clEnqueueReadBuffer(Queue, Data, CL_FALSE, 0, Size, Host, 0, NULL, Done)

// Faults.

void whenSubmitted(cl_mem Data, int *Host) {
  cl_event Done;
  READ(&Done);
  clSetEventCallback(Done, CL_SUBMITTED, show, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the callback is given 'Host' while the non-blocking clEnqueueReadBuffer may still be filling it; set it for CL_COMPLETE{{.*}}[opencl-unfinished-transfer]
}

void whenRunning(cl_mem Data, int *Host) {
  cl_event Done;
  READ(&Done);
  clSetEventCallback(Done, CL_RUNNING, show, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the callback is given 'Host' while the non-blocking clEnqueueReadBuffer may still be filling it{{.*}}[opencl-unfinished-transfer]
}

struct Job { int Result[Count], Id; };
void givenTheMember(cl_mem Data, struct Job *Work) {
  cl_event Done;
  clEnqueueReadBuffer(Queue, Data, CL_FALSE, 0, Size, Work->Result, 0, NULL, &Done);
  clSetEventCallback(Done, CL_RUNNING, show, Work->Result);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the callback is given 'Work->Result' while the non-blocking clEnqueueReadBuffer may still be filling it{{.*}}[opencl-unfinished-transfer]
}

// Legal look-alikes.

void whenComplete(cl_mem Data, int *Host) {
  cl_event Done;
  READ(&Done);
  clSetEventCallback(Done, CL_COMPLETE, show, Host);
}

static void CL_CALLBACK follow(cl_event Done, cl_int Status, void *Data) {
  if (Status == CL_COMPLETE)
    printf("%d", *(int *)Data);
}
void inEveryState(cl_mem Data, int *Host) {
  cl_event Done;
  READ(&Done);
  clSetEventCallback(Done, CL_SUBMITTED, follow, Host);
  clSetEventCallback(Done, CL_COMPLETE, follow, Host);
}

void looksAtSource(cl_mem Data, int *Host) {
  cl_event Done;
  clEnqueueWriteBuffer(Queue, Data, CL_FALSE, 0, Size, Host, 0, NULL, &Done);
  clSetEventCallback(Done, CL_SUBMITTED, show, Host);
}

static void CL_CALLBACK announce(cl_event Done, cl_int Status, void *Work) {
  printf("%d", ((struct Job *)Work)->Id);
}
void givenTheWholeJob(cl_mem Data, struct Job *Work) {
  cl_event Done;
  clEnqueueReadBuffer(Queue, Data, CL_FALSE, 0, Size, Work->Result, 0, NULL, &Done);
  clSetEventCallback(Done, CL_RUNNING, announce, Work);
}
