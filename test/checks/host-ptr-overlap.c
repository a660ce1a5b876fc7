// RUN: %expect host-ptr-overlap %s

#include "Inputs/common.h"

static void launch(cl_mem In, cl_mem Out) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &In);
  clSetKernelArg(Kernel, 1, sizeof(cl_mem), &Out);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

// Faults.

void inPlace(int *Data) {
  cl_mem In = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  cl_mem Out = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is made over host memory that another
  // USE_HOST_PTR object has{{.*}}[opencl-host-ptr-overlap] CHECK: note: the other is created here
  launch(In, Out);
}

void sharedBorder(int *Data) {
  cl_mem Low = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  cl_mem High = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data + Count - 1, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'High' is made over{{.*}}[opencl-host-ptr-overlap]
  clEnqueueCopyBuffer(Queue, Low, High, 0, 0, Size, 0, NULL, NULL);
}

// Legal look-alikes.

void adjacentHalves(int *Data, size_t N) {
  launch(clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, N * sizeof(int), Data, NULL),
         clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, N * sizeof(int), Data + N, NULL));
}

void oneIsCopy(int *Data) {
  launch(clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Data, NULL),
         clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL));
}

void bothReadOnly(int *Data) {
  cl_mem_flags Flags = CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR;
  launch(clCreateBuffer(Context, Flags, Size, Data, NULL),
         clCreateBuffer(Context, Flags, Size, Data, NULL));
}

void oneAfterAnother(int *Data, cl_mem Out, int N) {
  for (int I = 0; I < N; ++I) {
    cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
    launch(B, Out);
    clFinish(Queue);
    clReleaseMemObject(B);
  }
}

void subBuffers(int *Data) {
  cl_buffer_region Low = {0, Size / 2}, High = {Size / 2, Size / 2};
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  launch(clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Low, NULL),
         clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &High, NULL));
}

struct Pair {
  int In[Count], Out[Count];
};

void fieldsOfOneStruct(struct Pair *P) {
  launch(clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, P->In, NULL),
         clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, P->Out, NULL));
}

void onlyOneIsUsed(int *Data, cl_mem Out, int Choice) {
  cl_mem First = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  cl_mem Second = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Data, NULL);
  if (Choice)
    launch(First, Out);
  if (!Choice)
    launch(Second, Out);
}
