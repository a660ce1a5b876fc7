// RUN: %expect unfinished-transfer %s

#include "Inputs/common.h"

// Faults.

int readsEarly(cl_mem B) {
  int Out[Count];
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  int First = Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read while the non-blocking
  // clEnqueueReadBuffer may still be filling it{{.*}}[opencl-unfinished-transfer] CHECK: note:
  // enqueued here
  clFinish(Queue);
  return First;
}

int onlyFlushes(cl_mem B, int *Out) {
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clFlush(Queue);
  return Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read{{.*}}[opencl-unfinished-transfer]
}

int finishesOtherQueue(cl_mem B, int *Out) {
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clFinish(OtherQueue);
  return Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read{{.*}}[opencl-unfinished-transfer]
}

int waitsForEarlierCommand(cl_mem B, int *Out) {
  cl_event Ran;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Ran);
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clWaitForEvents(1, &Ran);
  return Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read{{.*}}[opencl-unfinished-transfer]
}

int unwaitedBarrier(cl_mem B, int *Out) {
  cl_event Read;
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, &Read);
  clEnqueueBarrierWithWaitList(Queue, 0, NULL, NULL);
  clEnqueueWaitForEvents(Queue, 1, &Read);
  clReleaseEvent(Read);
  return Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read{{.*}}[opencl-unfinished-transfer]
}

int waitsForFirstOnly(cl_mem B, int *X, int *Y) {
  cl_event E[2];
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, X, 0, NULL, &E[0]);
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Y, 0, NULL, &E[1]);
  clWaitForEvents(1, E);
  int Sum = X[0];
  return Sum + Y[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Y' is read{{.*}}[opencl-unfinished-transfer]
}

int sumsInLoop(cl_mem B, int N) {
  int *Out = malloc(N * sizeof(int)), Sum = 0;
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, N * sizeof(int), Out, 0, NULL, NULL);
  for (int I = 0; I < N; ++I)
    Sum += Out[I];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read{{.*}}[opencl-unfinished-transfer]
  return Sum;
}

void refillsSource(cl_mem B, int N) {
  int In[Count];
  for (int I = 0; I < N; ++I) {
    memset(In, I, Size);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'In' is written{{.*}}[opencl-unfinished-transfer]
    clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  }
  clFinish(Queue);
}

void freesSource(cl_mem B) {
  int *In = calloc(1, Size);
  clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'In' is freed{{.*}}[opencl-unfinished-transfer]
  free(In);
}

static void upload(cl_mem B, int V) {
  clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, sizeof(V), &V, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'V' goes out of
  // scope{{.*}}[opencl-unfinished-transfer]
}

void sourceDiesInHelper(cl_mem B) {
  upload(B, 1);
  clFinish(Queue);
}

void mapNotFinished(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_FALSE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  P[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written{{.*}}[opencl-unfinished-transfer]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

int imageRead(cl_mem Image) {
  int Out[Count];
  clEnqueueReadImage(Queue, Image, CL_FALSE, Origin, Region, 0, 0, Out, 0, NULL, NULL);
  int First = Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read{{.*}}[opencl-unfinished-transfer]
  clFinish(Queue);
  return First;
}

int svmCopy(const int *Shared, int *Out) {
  clEnqueueSVMMemcpy(Queue, CL_FALSE, Out, Shared, Size, 0, NULL, NULL);
  return Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read{{.*}}[opencl-unfinished-transfer]
}

void relaysAcrossQueues(cl_mem A, cl_mem B, int *Stage) {
  clEnqueueReadBuffer(Queue, A, CL_FALSE, 0, Size, Stage, 0, NULL, NULL);
  clEnqueueWriteBuffer(OtherQueue, B, CL_TRUE, 0, Size, Stage, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Stage'{{.*}}[opencl-unfinished-transfer]
}

int readsOwnStorageEarly(void) {
  int Own[Count] = {0};
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Own, NULL);
  clEnqueueMapBuffer(Queue, B, CL_FALSE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  return Own[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Own' is read while the non-blocking clEnqueueMapBuffer{{.*}}[opencl-unfinished-transfer]
}

// Legal look-alikes.

int everyKindOfWait(cl_mem B, int *Out, int *Other) {
  cl_event E;
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, &E);
  clWaitForEvents(1, &E);
  int Sum = Out[0];
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Other, 0, NULL, NULL);
  Sum += Out[0];
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Other, 0, NULL, NULL);
  Sum += Out[0];
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clEnqueueMarker(Queue, &E);
  clWaitForEvents(1, &E);
  Sum += Out[0];
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, &E);
  clEnqueueNDRangeKernel(OtherQueue, Kernel, 1, NULL, &Global, NULL, 1, &E, NULL);
  clFinish(OtherQueue);
  return Sum + Out[0];
}

int polls(cl_mem B, int *Out) {
  cl_event E;
  cl_int Status;
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, &E);
  clFlush(Queue);
  do
    clGetEventInfo(E, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(Status), &Status, NULL);
  while (Status > CL_COMPLETE);
  return Out[0];
}

int readsSourceAndOtherHalf(cl_mem B) {
  int In[2 * Count] = {0};
  clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  In[Count] = In[0];
  clFinish(Queue);
  return In[1];
}

void relaysInOrder(cl_mem A, cl_mem B, int *Stage) {
  clEnqueueReadBuffer(Queue, A, CL_FALSE, 0, Size, Stage, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, Stage, 0, NULL, NULL);
}

void patternIsCopied(cl_mem B) {
  int Pattern = 0;
  clEnqueueFillBuffer(Queue, B, &Pattern, sizeof(Pattern), 0, Size, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(Pattern), &Pattern);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  Pattern = 1;
}

void doubleBuffers(cl_mem B, int N) {
  int In[2][Count];
  cl_event E[2] = {NULL, NULL};
  for (int I = 0; I < N; ++I) {
    int Slot = I % 2;
    if (E[Slot])
      clWaitForEvents(1, &E[Slot]);
    In[Slot][0] = I;
    clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, In[Slot], 0, NULL, &E[Slot]);
  }
  clFinish(Queue);
}

void swapsPointers(cl_mem B, int N) {
  int *Front = malloc(Size), *Back = malloc(Size);
  for (int I = 0; I < N; ++I) {
    Front[0] = I;
    clFinish(Queue);
    clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, Front, 0, NULL, NULL);
    int *Old = Front;
    Front = Back;
    Back = Old;
  }
  clFinish(Queue);
  free(Front);
  free(Back);
}

int queuePerDevice(cl_command_queue *Queues, cl_mem *Parts, int N) {
  int *Out = malloc(N * Size);
  for (int I = 0; I < N; ++I)
    clEnqueueReadBuffer(Queues[I], Parts[I], CL_FALSE, 0, Size, Out + I * Count, 0, NULL, NULL);
  for (int I = 0; I < N; ++I)
    clFinish(Queues[I]);
  int First = Out[0];
  free(Out);
  return First;
}

int countedEvents(cl_mem *Parts, int N) {
  int Out[8][Count];
  cl_event E[8];
  for (int I = 0; I < N; ++I)
    clEnqueueReadBuffer(Queue, Parts[I], CL_FALSE, 0, Size, Out[I], 0, NULL, &E[I]);
  clWaitForEvents(N, E);
  return Out[0][0];
}

int waitsOneByOne(cl_mem *Parts) {
  int Out[32], Sum = 0;
  cl_event E[32];
  for (int I = 0; I < 32; ++I)
    clEnqueueReadBuffer(Queue, Parts[I], CL_FALSE, 0, sizeof(int), &Out[I], 0, NULL, &E[I]);
  for (int I = 0; I < 32; ++I) {
    clWaitForEvents(1, &E[I]);
    Sum += Out[I];
  }
  return Sum;
}

int lastReadBlocks(cl_mem *Parts, int N) {
  int Out[8][Count] = {0};
  for (int I = 0; I < N; ++I)
    clEnqueueReadBuffer(Queue, Parts[I], I == N - 1, 0, Size, Out[I], 0, NULL, NULL);
  return Out[0][0];
}

int failedEnqueue(cl_mem B) {
  int *Out = malloc(Size);
  if (clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL) != CL_SUCCESS) {
    free(Out);
    return 1;
  }
  cl_int Status = clFinish(Queue);
  free(Out);
  return Status;
}

void drainEverything(void);

int unseenWait(cl_mem B) {
  int Out[Count];
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  drainEverything();
  return Out[0];
}

struct Job {
  cl_command_queue Queue;
  cl_mem Buffer;
  int Result, Rounds;
};
void waitFor(struct Job *J);

int unseenWaitOnStruct(struct Job *J) {
  clEnqueueReadBuffer(J->Queue, J->Buffer, CL_FALSE, 0, sizeof(int), &J->Result, 0, NULL, NULL);
  ++J->Rounds;
  waitFor(J);
  return J->Result;
}

static void CL_CALLBACK dispose(cl_event E, cl_int Status, void *Data) { free(Data); }

void freesInCallback(cl_mem B) {
  int *In = calloc(1, Size);
  cl_event E;
  clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, In, 0, NULL, &E);
  clSetEventCallback(E, CL_COMPLETE, dispose, In);
}

int queueFromQuery(cl_mem B, int *Out) {
  cl_event E;
  cl_command_queue Q;
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, &E);
  clGetEventInfo(E, CL_EVENT_COMMAND_QUEUE, sizeof(Q), &Q, NULL);
  clFinish(Q);
  return Out[0];
}

void fillsBeforeGateOpens(cl_mem B, int *In) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, In, 1, &Gate, NULL);
  clSetUserEventStatus(Gate, CL_COMPLETE);
  clFinish(Queue);
  In[0] = 1;
}

void uploadsThenComputesElsewhere(cl_mem B, int N) {
  int *Data = malloc(N * Size);
  for (int I = 0; I < N; ++I) {
    memset(Data + I * Count, I, Size);
    clEnqueueWriteBuffer(Queue, B, CL_FALSE, I * Size, Size, Data + I * Count, 0, NULL, NULL);
  }
  clFinish(Queue);
  free(Data);
}

void overwritesOtherRows(cl_mem B) {
  int Grid[8][8];
  const size_t Column[3] = {sizeof(int), 8, 1};
  clEnqueueReadBufferRect(Queue, B, CL_FALSE, Origin, Origin, Column, 0, 0, sizeof(Grid[0]), 0,
                          Grid, 0, NULL, NULL);
  Grid[0][1] = 1;
  clFinish(Queue);
}

int waitsUnlessBlocking(cl_mem B, int *Out, int Async) {
  cl_event E = NULL;
  clEnqueueReadBuffer(Queue, B, Async ? CL_FALSE : CL_TRUE, 0, Size, Out, 0, NULL,
                      Async ? &E : NULL);
  if (E)
    clWaitForEvents(1, &E);
  return Out[0];
}

int accumulatesStatus(cl_mem B, int *Out) {
  cl_int Status = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  Status |= clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  Status |= clFinish(Queue);
  return Status ? -1 : Out[0];
}

int collectsOptionalEvents(cl_mem B, int *X, int *Y, int WantX) {
  cl_event E[2];
  cl_uint N = 0;
  if (WantX)
    clEnqueueReadBuffer(OtherQueue, B, CL_FALSE, 0, Size, X, 0, NULL, &E[N++]);
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Y, 0, NULL, &E[N++]);
  clWaitForEvents(N, E);
  return Y[0] + (WantX ? X[0] : 0);
}

int launchesThenReads(cl_mem B, int N) {
  int In[Count] = {0}, Out[Count] = {0};
  clEnqueueWriteBuffer(Queue, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  for (int I = 0; I < 10; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  }
  return Out[0];
}

static void CL_CALLBACK raiseFlag(cl_event E, cl_int Status, void *Flag) {
  *(volatile int *)Flag = 1;
}

int waitsForCallback(cl_mem B, int *Out) {
  volatile int Done = 0;
  cl_event E;
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, &E);
  clSetEventCallback(E, CL_COMPLETE, raiseFlag, (void *)&Done);
  clFlush(Queue);
  while (!Done)
    continue;
  return Out[0];
}

int waitsForCallbackOfMarker(cl_mem B, int *Out) {
  volatile int Done = 0;
  cl_event E;
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clEnqueueMarkerWithWaitList(Queue, 0, NULL, &E);
  clSetEventCallback(E, CL_COMPLETE, raiseFlag, (void *)&Done);
  clFlush(Queue);
  while (!Done)
    continue;
  return Out[0];
}

int pollsLaterCommand(cl_mem B, int *Out) {
  cl_event E;
  cl_int Status;
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  do
    clGetEventInfo(E, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(Status), &Status, NULL);
  while (Status > CL_COMPLETE);
  return Out[0];
}

void pinnedStaging(cl_mem Pinned, cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, Pinned, CL_FALSE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_FALSE, 0, Size, P, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, Pinned, P, 0, NULL, NULL);
}

void logsProgress(void);
extern cl_command_queue Changing;

int globalQueue(cl_mem B, int *Out) {
  clEnqueueReadBuffer(Changing, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  logsProgress();
  clFinish(Changing);
  return Out[0];
}

struct Worker {
  cl_command_queue Queue;
  cl_mem Buffer;
  int *Out;
};

int workersByIndex(struct Worker *All, int N) {
  int Sum = 0;
  for (int I = 0; I < N; ++I)
    clEnqueueReadBuffer(All[I].Queue, All[I].Buffer, CL_FALSE, 0, Size, All[I].Out, 0, NULL, NULL);
  for (int I = N - 1; I >= 0; --I) {
    clFinish(All[I].Queue);
    Sum += All[I].Out[0];
  }
  return Sum;
}

int roundRobin(cl_command_queue *Queues, cl_mem B, int Jobs, int N) {
  int *Out = malloc(Jobs * Size);
  for (int I = 0; I < Jobs; ++I)
    clEnqueueReadBuffer(Queues[I % N], B, CL_FALSE, 0, Size, Out + I * Count, 0, NULL, NULL);
  for (int I = 0; I < N; ++I)
    clFinish(Queues[I]);
  int First = Out[0];
  free(Out);
  return First;
}

int readsUnderAnEarlierMapping(int *Own) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Own, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueMapBuffer(Queue, B, CL_FALSE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  return Own[0];
}

int oneOfTwoQueues(cl_command_queue Other, int Which, cl_mem B, int *Out) {
  cl_command_queue Chosen = Which ? Other : Queue;
  clEnqueueReadBuffer(Chosen, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clFinish(Chosen);
  int First = Out[0];
  clEnqueueReadBuffer(Chosen, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  return First + Out[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is read while the non-blocking
}
