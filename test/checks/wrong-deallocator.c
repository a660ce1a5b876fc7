// RUN: %expect wrong-deallocator %s

#include "Inputs/common.h"

// Faults.

void freesMapping(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  free(P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' came from a map, and belongs to
  // OpenCL{{.*}}[opencl-wrong-deallocator]
}

void freesAfterUnmap(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  free(P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' came from a map, and belongs to
  // OpenCL{{.*}}[opencl-wrong-deallocator]
}

void freesHandle(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  free(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a cl_mem, not memory to
  // free{{.*}}[opencl-wrong-deallocator]
}

static void dispose(void *Block) {
  free(Block);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Block' came from
  // clSVMAlloc{{.*}}[opencl-wrong-deallocator]
}

void freesSvmInCallee(void) {
  dispose(clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0));
}

void svmFreesHeap(void) {
  void *P = malloc(Size);
  clSVMFree(Context, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' was not allocated by OpenCL
  // clSVMAlloc{{.*}}[opencl-wrong-deallocator]
}

void svmFreesMiddle(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clSVMFree(Context, P + 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' points into the middle of shared
  // memory{{.*}}[opencl-wrong-deallocator]
}

// Legal look-alikes.

void ownHostPointer(void) {
  int *P = malloc(Size);
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, P, NULL);
  P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clFinish(Queue);
  clReleaseMemObject(B);
  free(P);
}

void arrayOfHandles(void) {
  cl_mem *All = malloc(2 * sizeof *All);
  All[0] = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clReleaseMemObject(All[0]);
  free(All);
}

void sameCondition(int Pinned) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  void *P = Pinned
                ? clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL)
                : malloc(Size);
  if (Pinned)
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  else
    free(P);
}

void fallsBackToHeap(void) {
  void *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  int Shared = P != NULL;
  if (!Shared)
    P = malloc(Size);
  if (Shared)
    clSVMFree(Context, P);
  else
    free(P);
}

void enqueuedFree(void) {
  void *All[] = {clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0)};
  clEnqueueSVMFree(Queue, 1, All, NULL, NULL, 0, NULL, NULL);
}

void systemSvm(void) {
  int *P = malloc(Size);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clFinish(Queue);
  free(P);
}

void mappedSvm(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, P, Size, 0, NULL, NULL);
  clEnqueueSVMUnmap(Queue, P, 0, NULL, NULL);
  clFinish(Queue);
  clSVMFree(Context, P);
}

void cursorMovedBack(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  P += 4;
  clSVMFree(Context, P - 4);
}

void pointerStoredInSvm(void) {
  void **Table = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  Table[0] = malloc(Size);
  free(Table[0]);
  clSVMFree(Context, Table);
}

void ownHostPointerStillMapped(int *Own) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, Own, NULL);
  free(clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} came from a map{{.*}}[opencl-wrong-deallocator]
}
