// RUN: %expect profiling %s
// RUN: not cl-lint --checks=-*,opencl-profiling %s -- | FileCheck %s --check-prefix=FIX

#include "Inputs/common.h"

cl_ulong Time;

static cl_command_queue timedQueue(void) {
  return clCreateCommandQueue(Context, Device, CL_QUEUE_PROFILING_ENABLE, NULL);
}

// Faults.

void plainQueue(void) {
  cl_command_queue Q = clCreateCommandQueue(Context, Device, 0, NULL);
  // FIX: note: fix: replace '0' with 'CL_QUEUE_PROFILING_ENABLE'
  cl_event E;
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clFinish(Q);
  clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'E' has no timestamps, because its queue does not
  // profile{{.*}}[opencl-profiling] CHECK: note: the queue is created here
  clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
}

static void measure(cl_event Done) {
  clWaitForEvents(1, &Done);
  clGetEventProfilingInfo(Done, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Done' has no timestamps{{.*}}[opencl-profiling]
}

void noProperties(void) {
  cl_command_queue Q = clCreateCommandQueueWithProperties(Context, Device, NULL, NULL);
  cl_event E;
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  measure(E);
}

void onlyFlushes(void) {
  cl_command_queue Q = timedQueue();
  cl_event E;
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clFlush(Q);
  clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'E' is asked for a timestamp before its command is
  // complete{{.*}}[opencl-profiling]
}

void userEvent(void) {
  cl_event E = clCreateUserEvent(Context, NULL);
  clSetUserEventStatus(E, CL_COMPLETE);
  clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'E' is a user event{{.*}}[opencl-profiling]
}

// Legal look-alikes.

void completedByRead(cl_mem B, int *Out) {
  cl_queue_properties Properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_command_queue Q = clCreateCommandQueueWithProperties(Context, Device, Properties, NULL);
  cl_event Ran, Read;
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Ran);
  clEnqueueReadBuffer(Q, B, CL_TRUE, 0, Size, Out, 0, NULL, &Read);
  clGetEventProfilingInfo(Ran, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
  clGetEventProfilingInfo(Read, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
}

void polls(void) {
  cl_event E;
  cl_int Status = CL_QUEUED;
  clEnqueueNDRangeKernel(timedQueue(), Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  while (Status != CL_COMPLETE)
    clGetEventInfo(E, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(Status), &Status, NULL);
  clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
}

static void CL_CALLBACK record(cl_event E, cl_int Status, void *Data) {
  clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
}

void inCallback(void) {
  cl_event E;
  clEnqueueNDRangeKernel(timedQueue(), Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clSetEventCallback(E, CL_COMPLETE, record, NULL);
}

void optional(int Profile) {
  cl_command_queue Q =
      clCreateCommandQueue(Context, Device, Profile ? CL_QUEUE_PROFILING_ENABLE : 0, NULL);
  cl_event E;
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clFinish(Q);
  if (Profile)
    clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
}

struct Settings {
  int Profile;
};

void optionalProperties(const struct Settings *S) {
  cl_queue_properties Properties[3] = {0};
  if (S->Profile) {
    Properties[0] = CL_QUEUE_PROPERTIES;
    Properties[1] = CL_QUEUE_PROFILING_ENABLE;
  }
  cl_command_queue Q = clCreateCommandQueueWithProperties(Context, Device, Properties, NULL);
  cl_event E;
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clFinish(Q);
  if (S->Profile)
    clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
}

void waitsForLast(int N) {
  cl_command_queue Q = timedQueue();
  cl_event E[100];
  for (int I = 0; I < N; ++I)
    clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E[I]);
  clWaitForEvents(1, &E[N - 1]);
  for (int I = 0; I < N; ++I)
    clGetEventProfilingInfo(E[I], CL_PROFILING_COMMAND_END, sizeof(Time), &Time, NULL);
}
