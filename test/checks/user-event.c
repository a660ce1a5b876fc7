// RUN: %expect user-event %s

#include "Inputs/common.h"

#define AFTER(Q, Gate, Done) clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 1, Gate, Done)

// Faults.

void finishesFirst(void) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  MUST(AFTER(Queue, &Gate, NULL));
  MUST(clFinish(Queue));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this call waits for the user event 'Gate', which nothing has completed, so it never returns; call clSetUserEventStatus first{{.*}}[opencl-user-event]
  clSetUserEventStatus(Gate, CL_COMPLETE);
}

void waitsForItself(void) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  clWaitForEvents(1, &Gate);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this call waits for the user event 'Gate', which nothing has completed, so it never returns{{.*}}[opencl-user-event]
}

void blockingRead(cl_mem Data, int *Out) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  clEnqueueReadBuffer(Queue, Data, CL_TRUE, 0, Size, Out, 1, &Gate, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this call waits for the user event 'Gate', which nothing has completed, so it never returns{{.*}}[opencl-user-event]
  clSetUserEventStatus(Gate, CL_COMPLETE);
}

void laterInOrder(cl_mem Data, int *Out) {
  cl_command_queue Q = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_event Gate = clCreateUserEvent(Context, NULL);
  AFTER(Q, &Gate, NULL);
  clEnqueueReadBuffer(Q, Data, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this call waits for the user event 'Gate', which nothing has completed, so it never returns{{.*}}[opencl-user-event]
  clSetUserEventStatus(Gate, CL_COMPLETE);
}

void throughChain(void) {
  cl_event Gate = clCreateUserEvent(Context, NULL), First, Second;
  AFTER(Queue, &Gate, &First);
  AFTER(OtherQueue, &First, &Second);
  clWaitForEvents(1, &Second);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this call waits for the user event 'Gate', which nothing has completed, so it never returns{{.*}}[opencl-user-event]
}

void setTwice(void) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  clSetUserEventStatus(Gate, CL_COMPLETE);
  clSetUserEventStatus(Gate, -1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'Gate' is set a second time, which is an error; create a new event{{.*}}[opencl-user-event]
}

void reusedEachRound(int Rounds) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  for (int I = 0; I < Rounds; ++I) {
    AFTER(Queue, &Gate, NULL);
    clSetUserEventStatus(Gate, CL_COMPLETE);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'Gate' is set a second time, which is an error{{.*}}[opencl-user-event]
  }
}

void rearms(cl_event Gate) {
  clSetUserEventStatus(Gate, CL_SUBMITTED);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Gate' is given a status that only a command can have; pass CL_COMPLETE, or a negative error{{.*}}[opencl-user-event]
}

void setsCommandEvent(void) {
  cl_event Done;
  clEnqueueMarkerWithWaitList(Queue, 0, NULL, &Done);
  clSetUserEventStatus(Done, CL_COMPLETE);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Done' is a command's event, whose status only the device sets; use one from clCreateUserEvent{{.*}}[opencl-user-event]
}

// Legal look-alikes.

void newEachRound(int Rounds) {
  for (int I = 0; I < Rounds; ++I) {
    cl_event Gate = clCreateUserEvent(Context, NULL);
    AFTER(Queue, &Gate, NULL);
    clSetUserEventStatus(Gate, CL_COMPLETE);
    clFinish(Queue);
    clReleaseEvent(Gate);
  }
}

void opensAllInLoop(int N) {
  cl_event Gates[16];
  for (int I = 0; I < N; ++I) {
    Gates[I] = clCreateUserEvent(Context, NULL);
    AFTER(Queue, &Gates[I], NULL);
  }
  for (int I = 0; I < N; ++I)
    clSetUserEventStatus(Gates[I], CL_COMPLETE);
  clFinish(Queue);
}

void opensOrCancels(int IsReady) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  AFTER(Queue, &Gate, NULL);
  if (IsReady)
    clSetUserEventStatus(Gate, CL_COMPLETE);
  if (!IsReady)
    clSetUserEventStatus(Gate, -1);
  clFinish(Queue);
}

void opensInFirstRound(int Rounds) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  AFTER(Queue, &Gate, NULL);
  for (int I = 0; I < Rounds; ++I) {
    if (I == 0)
      clSetUserEventStatus(Gate, CL_COMPLETE);
    clFinish(Queue);
  }
}

void opensInLastRound(int Rounds) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  if (Rounds < 1)
    return;
  for (int I = 0; I < Rounds; ++I) {
    AFTER(Queue, &Gate, NULL);
    if (I == Rounds - 1)
      clSetUserEventStatus(Gate, CL_COMPLETE);
  }
  clFinish(Queue);
}

static void CL_CALLBACK release(cl_event Done, cl_int Status, void *Gate) {
  clSetUserEventStatus(Gate, Status);
}
void opensInCallback(cl_event Earlier) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  AFTER(Queue, &Gate, NULL);
  clSetEventCallback(Earlier, CL_COMPLETE, release, Gate);
  clFinish(Queue);
}

struct Job { cl_event Gate; };
void startWorker(struct Job *);
void opensInThread(void) {
  struct Job Work;
  startWorker(&Work);
  Work.Gate = clCreateUserEvent(Context, NULL);
  AFTER(Queue, &Work.Gate, NULL);
  clFinish(Queue);
}

void passesOutOfOrder(cl_mem Data, int *Out) {
  cl_command_queue Q =
      clCreateCommandQueue(Context, Device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  cl_event Gate = clCreateUserEvent(Context, NULL);
  AFTER(Q, &Gate, NULL);
  clEnqueueReadBuffer(Q, Data, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  clFinish(OtherQueue);
  clSetUserEventStatus(Gate, CL_COMPLETE);
}

void blockSharedWithThread(void) {
  struct Job *Work = malloc(sizeof *Work);
  startWorker(Work);
  Work->Gate = clCreateUserEvent(Context, NULL);
  AFTER(Queue, &Work->Gate, NULL);
  clFinish(Queue);
}

// A block that others can find is not the function's own.
struct Published {
  cl_event Gate;
} *Published;
void publishesBlock(void) {
  struct Published *Own = malloc(sizeof *Own);
  Own->Gate = clCreateUserEvent(Context, NULL);
  Published = Own;
  clWaitForEvents(1, &Own->Gate);
}
