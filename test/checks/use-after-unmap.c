// RUN: %expect use-after-unmap %s

#include "Inputs/common.h"

// Faults.

int readsAfter(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return P[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after it was unmapped{{.*}}[opencl-use-after-unmap]
  // CHECK: note: mapped here
  // CHECK: note: unmapped here; map the buffer again
}

void writesImageRow(cl_mem Image) {
  size_t Pitch;
  char *P = clEnqueueMapImage(Queue, Image, CL_TRUE, CL_MAP_WRITE, Origin, Region, &Pitch, NULL, 0,
                              NULL, NULL, NULL);
  char *Row = P + Pitch;
  clEnqueueUnmapMemObject(Queue, Image, P, 0, NULL, NULL);
  Row[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Row' is written after{{.*}}[opencl-use-after-unmap]
}

void copiesOut(cl_mem B, int *Out) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  MUST(clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL));
  memcpy(Out, P, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

void prints(cl_mem B) {
  char *Text = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Text, 0, NULL, NULL);
  printf("%s\n", Text);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Text' is read after{{.*}}[opencl-use-after-unmap]
}

void uploads(cl_mem B, cl_mem To) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, To, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

void loadsFile(cl_mem B, FILE *File) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  fread(P, 1, Size, File);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written after{{.*}}[opencl-use-after-unmap]
}

static int first(const int *Values) {
  return *Values;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Values' is read after{{.*}}[opencl-use-after-unmap]
  // CHECK: note: through this call to 'first'
}

int readsInCallee(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return first(P);
}

static int *peek(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return P;
}

int readsReturnedPointer(cl_mem B) {
  int *Result = peek(B);
  return Result[1];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Result' is read after{{.*}}[opencl-use-after-unmap]
}

struct View {
  cl_mem Buffer;
  int *Data;
};

void writesField(struct View *V) {
  V->Data = clEnqueueMapBuffer(Queue, V->Buffer, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL,
                               NULL);
  clEnqueueUnmapMemObject(Queue, V->Buffer, V->Data, 0, NULL, NULL);
  V->Data[2] = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'V->Data' is written after{{.*}}[opencl-use-after-unmap]
}

static int *Shared;

int readsGlobal(cl_mem B) {
  Shared = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Shared, 0, NULL, NULL);
  return *Shared;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Shared' is read after{{.*}}[opencl-use-after-unmap]
}

void unmapsInsideLoop(cl_mem B, int N) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < N; ++I) {
    P[0] = I;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is written after{{.*}}[opencl-use-after-unmap]
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  }
}

int unmapsOnOneBranch(cl_mem B, int Early) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  if (Early)
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return P[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

int keepsStalePointer(cl_mem B) {
  int *Old = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Old, 0, NULL, NULL);
  int *New = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  int Result = Old[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Old' is read after{{.*}}[opencl-use-after-unmap]
  clEnqueueUnmapMemObject(Queue, B, New, 0, NULL, NULL);
  return Result;
}

int readsAfterLongLoop(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < Count; ++I)
    P[I] = I;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return P[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

int readsArrayOfMaps(cl_mem *B) {
  int *P[2];
  for (int I = 0; I < 2; ++I)
    P[I] = clEnqueueMapBuffer(Queue, B[I], CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < 2; ++I)
    clEnqueueUnmapMemObject(Queue, B[I], P[I], 0, NULL, NULL);
  return P[1][0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P[1]' is read after{{.*}}[opencl-use-after-unmap]
}

void createsFromStale(cl_mem B, cl_mem *Out) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  *Out = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, P, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is read after{{.*}}[opencl-use-after-unmap]
}

// Legal look-alikes.

int remaps(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  int Result = *P;
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return Result;
}

int usesSecondMapping(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  int *Second = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return *Second;
}

int looksOnlyAtPointer(cl_mem B, int *Other) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  printf("%p %zu\n", (void *)P, sizeof(*P));
  return P == Other;
}

int tracksState(cl_mem B, int Early) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  if (Early)
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  return Early ? 0 : *P;
}

void passesSvmToKernel(int *Svm) {
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Svm, Size, 0, NULL, NULL);
  *Svm = 1;
  clEnqueueSVMUnmap(Queue, Svm, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, Svm);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, Svm, Size, 0, NULL, NULL);
  *Svm = 2;
}
