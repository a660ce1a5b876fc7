// RUN: %expect blocking-callback %s

#include "Inputs/common.h"

// Faults.

static void CL_CALLBACK blocks(cl_event E, cl_int Status, void *Data) {
  int Out[Count];
  clFinish(Queue);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clFinish blocks inside a callback, which may hang; set
  // a callback on the event instead{{.*}}[opencl-blocking-callback] CHECK: note: registered as a
  // callback here
  clWaitForEvents(1, &E);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clWaitForEvents blocks{{.*}}[opencl-blocking-callback]
  clEnqueueReadBuffer(Queue, Data, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer
  // blocks{{.*}}[opencl-blocking-callback]
  clEnqueueMapBuffer(Queue, Data, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueMapBuffer
  // blocks{{.*}}[opencl-blocking-callback]
  clCreateCommandQueue(Context, Device, 0, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateCommandQueue{{.*}}[opencl-blocking-callback]
}

void onEvent(cl_event E, cl_mem B) { clSetEventCallback(E, CL_COMPLETE, blocks, B); }

static void drain(void) {
  clFinish(OtherQueue);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clFinish blocks{{.*}}[opencl-blocking-callback]
}

static void CL_CALLBACK destroyed(cl_mem B, void *Data) { drain(); }

void throughHelper(cl_mem B) { clSetMemObjectDestructorCallback(B, &destroyed, NULL); }

static void CL_CALLBACK builds(cl_event E, cl_int Status, void *Data) {
  clBuildProgram(Data, 0, NULL, "", NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clBuildProgram blocks{{.*}}[opencl-blocking-callback]
}

static void whenDone(cl_event E, void(CL_CALLBACK *Then)(cl_event, cl_int, void *), void *Data) {
  clSetEventCallback(E, CL_COMPLETE, Then, Data);
}

void throughWrapper(cl_event E, cl_program P) { whenDone(E, builds, P); }

// Legal look-alikes.

static void CL_CALLBACK built(cl_program P, void *Data) { clSetUserEventStatus(Data, CL_COMPLETE); }

struct Job {
  cl_mem Buffer;
  cl_program Program;
  cl_event Done;
  int Out[Count];
};

static void CL_CALLBACK goesOn(cl_event E, cl_int Status, void *Data) {
  struct Job *J = Data;
  clEnqueueReadBuffer(Queue, J->Buffer, CL_FALSE, 0, Size, J->Out, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFlush(Queue);
  clBuildProgram(J->Program, 0, NULL, "", built, J->Done);
  clReleaseEvent(E);
}

void waitsOutside(cl_event E, struct Job *J) {
  clSetEventCallback(E, CL_COMPLETE, goesOn, J);
  clFinish(Queue);
}

static void submit(int Wait) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  if (Wait)
    clFinish(Queue);
}

static void CL_CALLBACK resubmits(cl_event E, cl_int Status, void *Data) { submit(0); }

void sharedHelper(cl_event E) {
  clSetEventCallback(E, CL_COMPLETE, resubmits, NULL);
  submit(1);
}

void startThread(void (*Body)(void));

static void worker(void) { clFinish(Queue); }

static void CL_CALLBACK delegates(cl_event E, cl_int Status, void *Data) { startThread(worker); }

void handsToThread(cl_event E) { clSetEventCallback(E, CL_COMPLETE, delegates, NULL); }
