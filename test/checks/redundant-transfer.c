// RUN: %expect redundant-transfer %s

#include "Inputs/common.h"

// Faults.

void writesAfterCopy(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' already holds the contents of 'Host'; remove this transfer{{.*}}[opencl-redundant-transfer]
  // CHECK: note: CL_MEM_COPY_HOST_PTR copied them here
}

void writesTwice(cl_mem B, int *Host) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' already holds{{.*}}[opencl-redundant-transfer]
  // CHECK: note: transferred here, and neither side has changed since
}

void readsTwice(cl_mem B, int *Host) {
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' already holds the contents of 'B'{{.*}}[opencl-redundant-transfer]
}

void writesBack(cl_mem B, int *Host) {
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' already holds{{.*}}[opencl-redundant-transfer]
}

void uploadsConstantInLoop(int N) {
  int Table[Count] = {1};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  for (int I = 0; I < N; ++I) {
    clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Table, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' already holds the contents of 'Table' after the first iteration; move the transfer out{{.*}}[opencl-redundant-transfer]
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  }
}

static void upload(cl_mem To, int *From) {
  MUST(clEnqueueWriteBuffer(Queue, To, CL_TRUE, 0, Size, From, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} already holds{{.*}}[opencl-redundant-transfer]
  // CHECK: note: through this call to 'upload'
}

void writesInCallee(int *Host) {
  upload(clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL), Host);
}

void readsAgainAfterAnother(cl_mem B) {
  int First[Count], Second[Count];
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, First, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size / 2, Second, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, First, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'First' already holds{{.*}}[opencl-redundant-transfer]
}

static void fetch(cl_command_queue Q, cl_mem From, cl_bool Blocks, size_t Offset, size_t Bytes,
                  void *To, cl_uint Waits, const cl_event *List, cl_event *Done) {
  clEnqueueReadBuffer(Q, From, Blocks, Offset, Bytes, To, Waits, List, Done);
}

void fetchesTwiceThroughAWrapper(cl_mem B) {
  int Data[Count];
  fetch(Queue, B, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  fetch(Queue, B, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} already holds{{.*}}[opencl-redundant-transfer]
}

// Legal look-alikes.

void hostChanges(int *Host, int At) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
  Host[At] = 1;
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void hostChangesOnOneBranch(int *Host, int Update) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
  if (Update)
    Host[0] = 1;
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void kernelMayChangeIt(cl_mem B, int *Host) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void changedThroughMap(cl_mem B, int *Host) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  *P = 0;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void otherRange(cl_mem B, int *Host) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, Size, Size, Host, 0, NULL, NULL);
}

void refreshesOwnStorage(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void refill(int *);

void changedByUnseenCode(cl_mem B, int *Host) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  refill(Host);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void measuresBandwidth(cl_mem B, int *Host, int N) {
  for (int I = 0; I < N; ++I)
    clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void changedThroughSubBuffer(int *Host) {
  const cl_buffer_region Part = {0, 128};
  cl_mem B = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
  cl_mem Sub = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Sub);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void sourceMayAlias(cl_mem B, int *Host, int *Cursor) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  *Cursor = 1;
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

static void timed(cl_mem B, const int *From) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, From, 0, NULL, NULL);
}
void warmsUpThenMeasures(cl_mem B) {
  const int Data[Count] = {0};
  timed(B, Data);
  timed(B, Data);
}

void forcesTheAllocation(void) {
  char Few[8];
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, sizeof Few, Few, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, sizeof Few, Few, 0, NULL, NULL);
}

void neededOnOnePath(cl_mem B, int *Host, int Early) {
  if (Early)
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}
