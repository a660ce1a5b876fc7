// RUN: %expect missing-flush %s

#include "Inputs/common.h"

static cl_command_queue newQueue(void) { return clCreateCommandQueue(Context, Device, 0, NULL); }

#define START(Q, Done) clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, Done)
#define FETCH(Q, Blocks, After) clEnqueueReadBuffer(Q, Data, Blocks, 0, Size, Out, 1, After, NULL)
#define POLL(Event, Status)                                                                        \
  clGetEventInfo(Event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(Status), &(Status), NULL)

// Faults.

void blocksOnOtherQueue(cl_mem Data, int *Out) {
  cl_command_queue Compute = newQueue(), Copy = newQueue();
  cl_event Done;
  MUST(START(Compute, &Done));
  MUST(FETCH(Copy, CL_TRUE, &Done));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer waits for a command on 'Compute', which has not been flushed, so it may never return; call clFlush on that queue first{{.*}}[opencl-missing-flush]
}

void finishesInWrongOrder(cl_mem Data, int *Out) {
  cl_command_queue Compute = newQueue(), Copy = newQueue();
  cl_event Done;
  START(Compute, &Done);
  FETCH(Copy, CL_FALSE, &Done);
  clFinish(Copy);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clFinish waits for a command on 'Compute', which has not been flushed, so it may never return{{.*}}[opencl-missing-flush]
  clFinish(Compute);
}

void flushesTooEarly(cl_mem Data, int *Out, int Rounds) {
  cl_command_queue Compute = newQueue(), Copy = newQueue();
  for (int I = 0; I < Rounds; ++I) {
    cl_event Done;
    clFlush(Compute);
    START(Compute, &Done);
    FETCH(Copy, CL_TRUE, &Done);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer waits for a command on 'Compute', which has not been flushed, so it may never return{{.*}}[opencl-missing-flush]
  }
}

void polls(void) {
  cl_event Done;
  cl_int Status;
  START(newQueue(), &Done);
  do
    POLL(Done, Status);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Done' is polled, but its queue has not been flushed, so its command may never start; call clFlush first{{.*}}[opencl-missing-flush]
  while (Status > CL_COMPLETE);
}

void pollsBeforeAndInLoop(void) {
  cl_event Done;
  cl_int Status;
  START(newQueue(), &Done);
  POLL(Done, Status);
  while (Status > CL_COMPLETE)
    POLL(Done, Status);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Done' is polled, but its queue has not been flushed{{.*}}[opencl-missing-flush]
}

// Legal look-alikes.

void flushesBeforeTheWait(cl_mem Data, int *Out, int Rounds) {
  cl_command_queue Queues[] = {newQueue(), newQueue()};
  for (int I = 0; I < Rounds; ++I) {
    cl_event Done;
    START(Queues[I % 2], &Done);
    FETCH(Queues[1 - I % 2], CL_FALSE, &Done);
    for (int J = 0; J < 2; ++J)
      clFlush(Queues[J]);
    clFinish(Queues[1 - I % 2]);
  }
}

void flushesByBlocking(cl_mem Data, int *Out) {
  cl_command_queue Compute = newQueue(), Copy = newQueue();
  cl_event Done;
  START(Compute, &Done);
  clEnqueueWriteBuffer(Compute, Data, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  FETCH(Copy, CL_TRUE, &Done);
}

void flushesByRelease(cl_mem Data, int *Out) {
  cl_command_queue Compute = newQueue(), Copy = newQueue();
  cl_event Done;
  START(Compute, &Done);
  clReleaseCommandQueue(Compute);
  FETCH(Copy, CL_TRUE, &Done);
}

void waitsForBoth(void) {
  cl_command_queue Compute = newQueue(), Copy = newQueue();
  cl_event Done[2];
  START(Compute, &Done[0]);
  clEnqueueMarkerWithWaitList(Copy, 1, Done, &Done[1]);
  clWaitForEvents(2, Done);
}

void flushesIfApart(cl_mem Data, int *Out, int Overlaps) {
  cl_command_queue Compute = newQueue(), Copy = Overlaps ? newQueue() : Compute;
  cl_event Done;
  START(Compute, &Done);
  if (Copy != Compute)
    clFlush(Compute);
  FETCH(Copy, CL_TRUE, &Done);
}

void flushesQueueOfEvent(cl_mem Data, int *Out) {
  cl_command_queue Compute = newQueue(), Copy = newQueue(), Owner;
  cl_event Done;
  START(Compute, &Done);
  clGetEventInfo(Done, CL_EVENT_COMMAND_QUEUE, sizeof(Owner), &Owner, NULL);
  clFlush(Owner);
  FETCH(Copy, CL_TRUE, &Done);
}

void queuesFromOutside(cl_mem Data, int *Out) {
  cl_event Done;
  START(Queue, &Done);
  FETCH(OtherQueue, CL_TRUE, &Done);
}

void flushesWhilePolling(void) {
  cl_command_queue Q = newQueue();
  cl_event Done;
  cl_int Status;
  START(Q, &Done);
  do {
    POLL(Done, Status);
    clFlush(Q);
  } while (Status > CL_COMPLETE);
}

void looksOnce(void) {
  cl_event Done;
  cl_int Status;
  START(newQueue(), &Done);
  POLL(Done, Status);
  if (Status != CL_COMPLETE)
    clWaitForEvents(1, &Done);
}

void pollsThenWaits(void) {
  cl_event Done;
  cl_int Status = CL_QUEUED;
  START(newQueue(), &Done);
  for (int I = 0; I < 100 && Status > CL_COMPLETE; ++I)
    POLL(Done, Status);
  clWaitForEvents(1, &Done);
}
