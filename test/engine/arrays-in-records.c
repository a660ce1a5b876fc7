// An array in a structure is judged apart from the members around it.
// RUN: %expect redundant-transfer,stale-host-copy,transfer-size,uninitialized-handle %s

#include "../checks/Inputs/common.h"

struct App {
  int Total;
  int Values[Count];
  cl_event Done;
};

void indexLeavesHandleNull(int N) {
  struct App A = {0};
  int *Half = A.Values + Count / 2;
  for (int I = 0; I < N; ++I)
    Half[I] = I;
  MUST(clRetainEvent(A.Done));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'A.Done' is null{{.*}}[opencl-uninitialized-handle]
}

void neighbourChanges(cl_mem B) {
  struct App A = {0};
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, A.Values, 0, NULL, NULL);
  A.Total = 1;
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, A.Values, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' already holds{{.*}}[opencl-redundant-transfer]
}

void lastElementChanges(cl_mem B) {
  struct App A = {0};
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, A.Values, 0, NULL, NULL);
  A.Values[Count - 1] = 1;
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, A.Values, 0, NULL, NULL);
}

static void launch(cl_mem B) {
  clSetKernelArg(Kernel, 0, sizeof B, &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

int neighbourIsRead(void) {
  struct App A = {0};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, A.Values, NULL);
  A.Values[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is changed after{{.*}}[opencl-stale-host-copy]
  launch(B);
  return A.Total;
}

int elementIsRead(int I) {
  struct App A = {0};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, A.Values, NULL);
  A.Values[0] = 1;
  launch(B);
  return A.Values[I];
}

void countsElements(void) {
  struct App A;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Count, A.Values, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size counts the elements of
  // 'A.Values'{{.*}}[opencl-transfer-size]
}
