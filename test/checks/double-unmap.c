// RUN: %expect double-unmap %s

#include "Inputs/common.h"

// Faults.

void twice(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is unmapped a second time; remove one{{.*}}[opencl-double-unmap]
  // CHECK: note: mapped here
  // CHECK: note: first unmapped here
}

void imageThroughAlias(cl_mem Image) {
  size_t Pitch;
  char *P = clEnqueueMapImage(Queue, Image, CL_TRUE, CL_MAP_READ, Origin, Region, &Pitch, NULL, 0,
                              NULL, NULL, NULL);
  void *Alias = P;
  MUST(clEnqueueUnmapMemObject(Queue, Image, P, 0, NULL, NULL));
  MUST(clEnqueueUnmapMemObject(Queue, Image, Alias, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Alias' is unmapped a second time{{.*}}[opencl-double-unmap]
}

void everyIteration(cl_mem B, int N) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < N; ++I) {
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is unmapped a second time{{.*}}[opencl-double-unmap]
  }
}

void dropsNewPointer(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is unmapped a second time; pass the pointer that the latest map returned{{.*}}[opencl-double-unmap]
  // CHECK: note: mapped again here
}

struct View {
  cl_mem Buffer;
  int *Data;
};

static void closeView(struct View *V) {
  if (V->Data) {
    clEnqueueUnmapMemObject(Queue, V->Buffer, V->Data, 0, NULL, NULL);
  }
}

void closesTwice(cl_mem B) {
  struct View V = {B};
  V.Data = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  closeView(&V);
  closeView(&V);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: in this call to 'closeView', 'V->Data' is unmapped a second time{{.*}}[opencl-double-unmap]
  // CHECK: note: it happens here, in 'closeView'
}

void fallsThrough(cl_mem B, int Mode) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  switch (Mode) {
  case 0:
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  default:
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is unmapped a second time{{.*}}[opencl-double-unmap]
  }
}

void cleanupLabel(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  if (clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL) != CL_SUCCESS)
    goto Fail;
  return;
Fail:
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is unmapped a second time{{.*}}[opencl-double-unmap]
}

// Legal look-alikes.

void twoReadMaps(cl_mem B) {
  int *First = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  int *Second = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, First, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Second, 0, NULL, NULL);
}

void twoReadMapsOneVariable(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void oncePerIteration(cl_mem B, int N) {
  for (int I = 0; I < N; ++I) {
    int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  }
}

void clearsPointer(cl_mem B, int Early) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  if (Early) {
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
    P = NULL;
  }
  if (P)
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void onlyLastIteration(cl_mem B, int N) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  for (int I = 0; I < N; ++I)
    if (I == N - 1)
      clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}
