// RUN: %expect use-while-mapped %s

#include "Inputs/common.h"

#define MAP(B) clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL)
#define READ(B, To) clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, To, 0, NULL, NULL)

// Faults.

void intoOwnStorage(int *Host) {
  cl_mem Data = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  void *View = MAP(Data);
  READ(Data, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer reads 'Data' while it is mapped; unmap it first{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, Data, View, 0, NULL, NULL);
}

// Legal look-alikes.

void afterTheUnmap(int *Host) {
  cl_mem Data = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  clEnqueueUnmapMemObject(Queue, Data, MAP(Data), 0, NULL, NULL);
  READ(Data, Host);
}

void intoOtherMemory(int *Host, int *Other) {
  cl_mem Data = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Host, NULL);
  MAP(Data);
  READ(Data, Other);
}

void bufferIsCopy(int *Host) {
  cl_mem Data = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
  MAP(Data);
  READ(Data, Host);
}
