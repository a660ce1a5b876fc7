// RUN: %expect svm-unmapped-access %s

#include "Inputs/common.h"

// Faults.

void neverMapped(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  for (int I = 0; I < Count; ++I)
    P[I] = I;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is coarse-grain shared memory, and is written
  // where it is not mapped{{.*}}[opencl-svm-unmapped-access] CHECK: note: allocated without
  // CL_MEM_SVM_FINE_GRAIN_BUFFER here
}

static int first(const int *Data) {
  return Data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is coarse-grain shared memory, and is
  // read{{.*}}[opencl-svm-unmapped-access]
}

int finishIsNoMap(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  P[0] = 41;
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clFinish(Queue);
  return first(P);
}

void library(const int *In) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  memcpy(P, In, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is coarse-grain{{.*}}[opencl-svm-unmapped-access]
}

void beyondMappedPart(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size / 2, 0, NULL, NULL);
  P[0] = 1;
  P[Count - 1] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is coarse-grain{{.*}}[opencl-svm-unmapped-access]
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
}

// Legal look-alikes.

void mapsEachRound(int N) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  for (int I = 0; I < N; ++I) {
    clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, P, Size, 0, NULL, NULL);
    ++P[I];
    clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  }
}

void fineGrain(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  P[0] = 1;
}

void eitherGrain(int Fine) {
  int *P =
      clSVMAlloc(Context, CL_MEM_READ_WRITE | (Fine ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0), Size, 0);
  if (!Fine)
    clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  P[0] = 1;
  if (!Fine)
    clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
}

void asksTheDevice(void) {
  cl_device_svm_capabilities Can;
  clGetDeviceInfo(Device, CL_DEVICE_SVM_CAPABILITIES, sizeof(Can), &Can, NULL);
  cl_svm_mem_flags Flags = CL_MEM_READ_WRITE;
  if (Can & CL_DEVICE_SVM_FINE_GRAIN_BUFFER)
    Flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
  int *P = clSVMAlloc(Context, Flags, Size, 0);
  if (!(Flags & CL_MEM_SVM_FINE_GRAIN_BUFFER))
    clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  P[0] = 1;
}

void onlyCommands(int *Host) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMemcpy(Queue, CL_TRUE, P, Host, Size, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, &P[8]);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueSVMMemcpy(Queue, CL_TRUE, Host, P, Size, 0, NULL, NULL);
  printf("%p\n", (void *)P);
}

struct Node {
  struct Node *Next;
  int Values[4];
};

void linksToUnmapped(void) {
  struct Node *Head = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0),
              *Tail = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Head, Size, 0, NULL, NULL);
  Head->Next = Tail;
  clEnqueueSVMUnmap(Queue, Head, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, Tail->Values);
}

void mapsThroughBuffer(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, P, NULL);
  int *View = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  View[0] = 1;
  P[1] = 1;
  clEnqueueUnmapMemObject(Queue, B, View, 0, NULL, NULL);
}

void mapForHost(void *P);

void unseenMap(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  mapForHost(P);
  P[0] = 1;
}

void mapsManyInLoop(void) {
  int *Blocks[20];
  for (int I = 0; I < 20; ++I)
    Blocks[I] = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  for (int I = 0; I < 20; ++I)
    clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Blocks[I], Size, 0, NULL, NULL);
  Blocks[0][0] = Blocks[19][0] = 1;
}

void mapsChosenBlock(int Which) {
  int *Blocks[2] = {clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0),
                    clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0)};
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Blocks[Which], Size, 0, NULL, NULL);
  if (Which == 0)
    Blocks[0][0] = 1;
}
