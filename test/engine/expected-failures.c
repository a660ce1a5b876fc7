// Tests of a driver make wrong calls on purpose. Neither these nor what follows is a fault.
// RUN: %expect all %s

#include "../checks/Inputs/common.h"

int successIsTheError(void) {
  int Data[Count] = {0};
  cl_event Done;
  cl_mem B = clCreateBuffer(Context, CL_MEM_HOST_NO_ACCESS, Size, NULL, NULL);
  if (clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Data, 0, NULL, &Done) == CL_SUCCESS) {
    puts("the write was allowed");
    int Verdict = -1;
    return Verdict;
  }
  return clReleaseMemObject(B);
}

int resultIsTestedFirst(void) {
  cl_int Status;
  if (clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Size, NULL, &Status) != NULL)
    return 1;
  return Status != CL_INVALID_HOST_PTR;
}

int oneAfterAnother(void) {
  cl_uint References;
  if (clGetContextInfo(NULL, CL_CONTEXT_REFERENCE_COUNT, 4, &References, NULL) != CL_INVALID_CONTEXT)
    return 1;
  return clGetContextInfo(Context, CL_CONTEXT_REFERENCE_COUNT, 3, &References, NULL) !=
         CL_INVALID_VALUE;
}

int invertedThenCarriesOn(void) {
  cl_ulong Time;
  cl_event Gate = clCreateUserEvent(Context, NULL), Markers[4];
  const cl_int Status = clGetEventProfilingInfo(Gate, CL_PROFILING_COMMAND_END, 8, &Time, NULL);
  if ((Status != CL_SUCCESS ? CL_SUCCESS : -1) != CL_SUCCESS)
    return 1;
  clReleaseEvent(Gate);
  const cl_uint Length = rand() % 4 + 1;
  for (cl_uint I = 0; I != Length; ++I)
    clEnqueueMarkerWithWaitList(Queue, 0, NULL, &Markers[I]);
  return clWaitForEvents(Length, Markers);
}

void queueThatWorkedIsNotNull(cl_command_queue Q, cl_mem B) {
  void *P = clEnqueueMapBuffer(Q, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  if (Q)
    clEnqueueUnmapMemObject(Q, B, P, 0, NULL, NULL);
}

// An error handler that picks out one error does not want it.
void explainsAnError(void) {
  cl_event Done;
  const cl_int Status = clEnqueueMarkerWithWaitList(Queue, 0, NULL, &Done);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: event 'Done' is not released
  if (Status != CL_SUCCESS)
    puts(Status == CL_INVALID_COMMAND_QUEUE ? "no queue" : "failed");
}
