// RUN: %expect handle-type %s

#include "Inputs/common.h"

// Faults.

void arrayAsBuffer(void) {
  int Host[Count] = {0};
  clEnqueueWriteBuffer(Queue, (cl_mem)Host, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}Host' points to host memory, but clEnqueueWriteBuffer takes a cl_mem here{{.*}}[opencl-handle-type]
}

void heapBlockAsImage(int *Out) {
  void *Block = malloc(Size);
  clEnqueueReadImage(Queue, Block, CL_TRUE, Origin, Region, 0, 0, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Block' points to host memory{{.*}}[opencl-handle-type]
}

void sameParameterTwice(void *Data) {
  clEnqueueReadBuffer(Queue, Data, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' points to host memory{{.*}}[opencl-handle-type]
}

void releasesMappedPointer(cl_mem B) {
  void *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clReleaseMemObject(P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' points to host memory{{.*}}[opencl-handle-type]
}

void eventAsBuffer(void) {
  void *Handle = clCreateUserEvent(Context, NULL);
  clReleaseMemObject(Handle);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Handle' is a cl_event, but clReleaseMemObject takes a cl_mem here{{.*}}[opencl-handle-type]
  // CHECK: note: created here
}

void contextAsQueue(cl_context C) {
  clFinish((cl_command_queue)C);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is a cl_context, but clFinish takes a cl_command_queue{{.*}}[opencl-handle-type]
}

void copiesIntoHandle(int *Host) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  memcpy(B, Host, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a cl_mem, but is written as if it pointed to the data{{.*}}[opencl-handle-type]
  // CHECK: note: created here
}

void handleAsDestination(cl_mem From, cl_mem To) {
  clEnqueueReadBuffer(Queue, From, CL_TRUE, 0, Size, To, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'To' is a cl_mem, but is written{{.*}}[opencl-handle-type]
}

static void clear(void *Data) {
  memset(Data, 0, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is a cl_mem, but is written{{.*}}[opencl-handle-type]
  // CHECK: note: through this call to 'clear'
}

void inCallee(void) {
  clear(clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, NULL));
}

// Legal look-alikes.

void roundTrips(int *Host) {
  void *Opaque = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  uintptr_t Bits = (uintptr_t)Opaque;
  clEnqueueWriteBuffer(Queue, (cl_mem)Bits, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void imageIsMemory(void) {
  clReleaseMemObject(clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, NULL));
}

void copiesHandleItself(cl_mem B) {
  cl_mem Copy;
  memcpy(&Copy, &B, sizeof(B));
  printf("%p\n", (void *)B);
  clReleaseMemObject(Copy);
}

void dispatchesOnTag(void *Handle, int IsEvent) {
  if (IsEvent)
    clReleaseEvent(Handle);
  else
    clReleaseMemObject(Handle);
}

void eitherSide(void *Data, int OnDevice, int *Host) {
  if (OnDevice)
    clEnqueueWriteBuffer(Queue, Data, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  else
    memcpy(Data, Host, Size);
}

void otherBufferIsCopied(float *OnDevice, float *Data, cl_kernel Reader) {
  cl_mem Table = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  clEnqueueWriteBuffer(Queue, (cl_mem)OnDevice, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  clSetKernelArg(Reader, 0, sizeof Table, &Table);
  clEnqueueTask(Queue, Reader, 0, NULL, NULL);
}
