// RUN: %expect use-after-release %s

#include "Inputs/common.h"

extern int Host[Count];

extern const char *Source;

// Faults.

void readsReleased(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clReleaseMemObject(B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is used after its last release{{.*}}[opencl-use-after-release]
}

void throughAlias(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL), Alias = B;
  clReleaseMemObject(B);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Alias);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Alias' is used after its last release{{.*}}[opencl-use-after-release]
}

void awaitsReleasedEvent(void) {
  cl_event Done[2];
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Done[0]);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Done[1]);
  clReleaseEvent(Done[1]);
  clWaitForEvents(2, Done);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: an event in 'Done' is used after its last release{{.*}}[opencl-use-after-release]
}

void releasesInLoop(int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  for (int I = 0; I < N; ++I) {
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is used after its last release{{.*}}[opencl-use-after-release]
    clReleaseMemObject(B);
  }
}

struct Job {
  cl_command_queue Commands;
};

static void closeJob(struct Job *J) { clReleaseCommandQueue(J->Commands); }

void finishesAfterClose(void) {
  struct Job J = {clCreateCommandQueueWithProperties(Context, Device, NULL, NULL)};
  closeJob(&J);
  clFinish(J.Commands);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'J.Commands' is used after its last release{{.*}}[opencl-use-after-release]
}

void logOfReleasedProgram(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  char Log[256];
  if (clBuildProgram(P, 1, &Device, "", NULL, NULL) != CL_SUCCESS) {
    clReleaseProgram(P);
    clGetProgramBuildInfo(P, Device, CL_PROGRAM_BUILD_LOG, sizeof Log, Log, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is used after its last release{{.*}}[opencl-use-after-release]
  }
}

void retainsTooLate(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clReleaseMemObject(B);
  clRetainMemObject(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is used after its last release{{.*}}[opencl-use-after-release]
}

void storesToFreedSvm(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clSVMFree(Context, P);
  P[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is used after it was freed{{.*}}[opencl-use-after-release]
}

void passesFreedSvm(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clSVMFree(Context, P);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is used after it was freed{{.*}}[opencl-use-after-release]
}

// Legal look-alikes.

void releasesAfterEnqueue(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clReleaseMemObject(B);
  clFinish(Queue);
}

void programBeforeKernel(void) {
  cl_program P = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  clBuildProgram(P, 1, &Device, "", NULL, NULL);
  cl_kernel K = clCreateKernel(P, "k", NULL);
  clReleaseProgram(P);
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void contextBeforeQueue(void) {
  cl_context C = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  cl_command_queue Q = clCreateCommandQueueWithProperties(C, Device, NULL, NULL);
  clReleaseContext(C);
  clFinish(Q);
}

void contextQueriedBack(void) {
  cl_context C = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), Again;
  cl_command_queue Q = clCreateCommandQueueWithProperties(C, Device, NULL, NULL);
  clReleaseContext(C);
  clGetCommandQueueInfo(Q, CL_QUEUE_CONTEXT, sizeof Again, &Again, NULL);
  clReleaseMemObject(clCreateBuffer(Again, CL_MEM_READ_WRITE, Size, NULL, NULL));
}

void parentBeforeSubBuffer(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cl_buffer_region All = {0, Size};
  cl_mem Part = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &All, NULL);
  clReleaseMemObject(B);
  clEnqueueReadBuffer(Queue, Part, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void outstandingRetain(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clRetainMemObject(B);
  clReleaseMemObject(B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void balancedOnParameter(cl_mem B) {
  clRetainMemObject(B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clReleaseMemObject(B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void cacheKeep(cl_mem B);

void retainedOutOfSight(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cacheKeep(B);
  clReleaseMemObject(B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void chainsEvents(int N) {
  cl_event Last = NULL;
  for (int I = 0; I < N; ++I) {
    cl_event Next;
    clEnqueueTask(Queue, Kernel, Last ? 1 : 0, Last ? &Last : NULL, &Next);
    if (Last)
      clReleaseEvent(Last);
    Last = Next;
  }
  if (Last)
    clWaitForEvents(1, &Last);
}

void ringOfEvents(int N) {
  cl_event Ring[2];
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Ring[0]);
  for (int I = 1; I < N; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Ring[I % 2]);
    clWaitForEvents(1, &Ring[(I - 1) % 2]);
    clReleaseEvent(Ring[(I - 1) % 2]);
  }
}

void pingPong(int N) {
  cl_mem Front = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  for (int I = 0; I < N; ++I) {
    cl_mem Back = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
    clEnqueueCopyBuffer(Queue, Front, Back, 0, 0, Size, 0, NULL, NULL);
    clReleaseMemObject(Front);
    Front = Back;
  }
  clEnqueueReadBuffer(Queue, Front, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void retainsPerUser(int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  for (int I = 0; I < N; ++I)
    clRetainMemObject(B);
  for (int I = 0; I < N; ++I)
    clReleaseMemObject(B);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void releasesInLastRound(int N) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  for (int I = 0; I < N; ++I) {
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
    if (I + 1 == N)
      clReleaseMemObject(B);
  }
}

void refillsSlots(cl_mem *Slots, int I, int J) {
  clReleaseMemObject(Slots[I]);
  Slots[J] = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, Slots[J], CL_TRUE, 0, Size, Host, 0, NULL, NULL);
}

void rootDevice(void) {
  cl_device_id D;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &D, NULL);
  clReleaseDevice(D);
  clCreateContext(NULL, 1, &D, NULL, NULL, NULL);
}
