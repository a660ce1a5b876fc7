// RUN: %expect queue-ordering %s

#include "Inputs/common.h"

static cl_command_queue outOfOrder(void) {
  return clCreateCommandQueue(Context, Device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
}

static cl_command_queue inOrder(void) { return clCreateCommandQueue(Context, Device, 0, NULL); }

// Faults.

void twoQueues(cl_mem B, int *In, int *Out) {
  cl_command_queue Up = inOrder(), Down = inOrder();
  clEnqueueWriteBuffer(Up, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  clFlush(Up);
  clEnqueueReadBuffer(Down, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads 'B', but is not ordered
  // after clEnqueueWriteBuffer, which writes it on another queue{{.*}}[opencl-queue-ordering]
  // CHECK: note: the earlier command is enqueued here
}

void launchOvertakesWrite(int *In) {
  cl_command_queue Q = outOfOrder();
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel reads{{.*}}[opencl-queue-ordering]
}

void readOvertakesLaunch(int *Out) {
  cl_queue_properties Properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                      0};
  cl_command_queue Q = clCreateCommandQueueWithProperties(Context, Device, Properties, NULL);
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(Q, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads
  // 'B'{{.*}}[opencl-queue-ordering]
}

void markerHoldsNothingBack(cl_mem B, int *In, int *Out) {
  cl_command_queue Q = outOfOrder();
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  clEnqueueMarkerWithWaitList(Q, 0, NULL, NULL);
  clEnqueueReadBuffer(Q, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads
  // 'B'{{.*}}[opencl-queue-ordering]
}

void forgetsOneEvent(cl_mem A, cl_mem B, int *In) {
  cl_command_queue Q = outOfOrder();
  cl_event E[2];
  clEnqueueWriteBuffer(Q, A, CL_FALSE, 0, Size, In, 0, NULL, &E[0]);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, &E[1]);
  clEnqueueCopyBuffer(Q, A, B, 0, 0, Size, 1, E, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueCopyBuffer writes
  // 'B'{{.*}}[opencl-queue-ordering]
}

void mapOvertakesLaunch(void) {
  cl_command_queue Q = outOfOrder();
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueMapBuffer(Q, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueMapBuffer{{.*}}[opencl-queue-ordering]
}

void launchOvertakesUnmap(void) {
  cl_command_queue Q = outOfOrder();
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Q, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  P[0] = 1;
  clEnqueueUnmapMemObject(Q, B, P, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel reads{{.*}}[opencl-queue-ordering]
}

// Legal look-alikes.

void chainsEvents(cl_mem B, int *In, int *Out) {
  cl_command_queue Q = outOfOrder();
  cl_event Wrote, Ran;
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, &Wrote);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 1, &Wrote, &Ran);
  clReleaseEvent(Wrote);
  clEnqueueReadBuffer(Q, B, CL_TRUE, 0, Size, Out, 1, &Ran, NULL);
}

void barriersAndWaits(cl_mem B, int *In) {
  cl_command_queue Q = outOfOrder();
  cl_event E;
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  clEnqueueBarrier(Q);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  clEnqueueBarrierWithWaitList(Q, 0, NULL, NULL);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, &E);
  clEnqueueWaitForEvents(Q, 1, &E);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  clEnqueueMarkerWithWaitList(Q, 0, NULL, &E);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 1, &E, NULL);
  clFinish(Q);
  clEnqueueWriteBuffer(Q, B, CL_TRUE, 0, Size, In, 0, NULL, NULL);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
}

void twoReaders(cl_mem B, int *X, int *Y) {
  clEnqueueReadBuffer(inOrder(), B, CL_FALSE, 0, Size, X, 0, NULL, NULL);
  clEnqueueReadBuffer(inOrder(), B, CL_FALSE, 0, Size, Y, 0, NULL, NULL);
}

void disjointParts(cl_mem B, int *In) {
  cl_command_queue Q = outOfOrder();
  cl_buffer_region Low = {0, Size}, High = {Size, Size};
  cl_mem First = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Low, NULL);
  clEnqueueWriteBuffer(Q, First, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  cl_mem Second = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &High, NULL);
  clEnqueueWriteBuffer(Q, Second, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 2 * Size, Size, In, 0, NULL, NULL);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 3 * Size, Size, In, 0, NULL, NULL);
}

void disjointRows(cl_mem Image, int *In) {
  cl_command_queue Q = outOfOrder();
  const size_t Below[3] = {0, 8, 0};
  clEnqueueWriteImage(Q, Image, CL_FALSE, Origin, Region, 0, 0, In, 0, NULL, NULL);
  clEnqueueWriteImage(Q, Image, CL_FALSE, Below, Region, 0, 0, In, 0, NULL, NULL);
}

void chainsInLoop(cl_mem B, int *Data, int N) {
  cl_command_queue Q = outOfOrder();
  cl_event Last = NULL, Wrote;
  for (int I = 0; I < N; ++I) {
    clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, Data, Last ? 1 : 0, Last ? &Last : NULL, &Wrote);
    clEnqueueReadBuffer(Q, B, CL_FALSE, 0, Size, Data, 1, &Wrote, &Last);
  }
}

void pipeline(cl_mem A, cl_mem B, int *In, int *Out, int N) {
  cl_command_queue Up = inOrder(), Down = inOrder();
  cl_mem Slots[2] = {A, B};
  cl_event Wrote[2], Read[2];
  for (int I = 0; I < N; ++I) {
    int S = I & 1;
    if (I >= 2)
      clWaitForEvents(1, &Read[S]);
    clEnqueueWriteBuffer(Up, Slots[S], CL_FALSE, 0, Size, In, 0, NULL, &Wrote[S]);
    clEnqueueReadBuffer(Down, Slots[S], CL_FALSE, 0, Size, Out, 1, &Wrote[S], &Read[S]);
  }
}

void kernelPerHalf(cl_mem B, int *Out) {
  cl_command_queue First = inOrder(), Second = inOrder();
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(First, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Second, Kernel, 1, &Global, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(First, B, CL_FALSE, 0, Size, Out, 0, NULL, NULL);
  clEnqueueReadBuffer(Second, B, CL_FALSE, Size, Size, Out + Count, 0, NULL, NULL);
}

void readsInputMeanwhile(int *Out) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(inOrder(), Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(inOrder(), B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}

void fallsBackToInOrder(cl_mem B, int *Data, int Unordered) {
  cl_command_queue Q = Unordered ? outOfOrder() : inOrder();
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, Data, 0, NULL, NULL);
  if (Unordered)
    clEnqueueBarrierWithWaitList(Q, 0, NULL, NULL);
  clEnqueueReadBuffer(Q, B, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}

void sharedInputPerDevice(cl_mem *Outputs, int *In) {
  cl_command_queue Queues[2] = {inOrder(), inOrder()};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clEnqueueWriteBuffer(Queues[0], B, CL_TRUE, 0, Size, In, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  for (int I = 0; I < 2; ++I) {
    clSetKernelArg(Kernel, 1, sizeof(cl_mem), &Outputs[I]);
    clEnqueueNDRangeKernel(Queues[I], Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  }
}

void independentRounds(int *Out, int N) {
  cl_command_queue Q = outOfOrder();
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY, Size, NULL, NULL);
    cl_event Ran;
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Ran);
    clEnqueueReadBuffer(Q, B, CL_FALSE, 0, Size, Out + I * Count, 1, &Ran, NULL);
    clReleaseMemObject(B);
  }
}

void waitsThroughOtherQueue(cl_mem A, cl_mem B, int *Data) {
  cl_command_queue Up = inOrder(), Down = inOrder();
  cl_event Last;
  clEnqueueWriteBuffer(Up, A, CL_FALSE, 0, Size, Data, 0, NULL, NULL);
  clEnqueueWriteBuffer(Up, B, CL_FALSE, 0, Size, Data, 0, NULL, &Last);
  clEnqueueBarrierWithWaitList(Down, 1, &Last, NULL);
  clEnqueueCopyBuffer(Down, A, B, 0, 0, Size, 0, NULL, NULL);
}

void launchHasNoWorkItems(int *In) {
  cl_command_queue Q = outOfOrder();
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clEnqueueWriteBuffer(Q, B, CL_FALSE, 0, Size, In, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Q, Kernel, 1, NULL, NULL, NULL, 0, NULL, NULL);
}
