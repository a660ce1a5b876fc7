// RUN: %expect stale-error-check %s

#include "Inputs/kernels.h"

// Faults.

cl_int comparesForNothing(cl_mem Data) {
  cl_int Status = SET(Kernel, 0, Data);
  Status != SET(Kernel, 1, Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clSetKernelArg is compared, and the result goes nowhere; store it with '=' or '|='{{.*}}[opencl-stale-error-check]
  return Status;
}

cl_int equalsForAssign(void) {
  cl_int Status = CL_SUCCESS;
  Status == clFinish(Queue);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clFinish is compared, and the result goes nowhere{{.*}}[opencl-stale-error-check]
  return Status;
}

void testsUnset(void) {
  cl_int Status;
  LAUNCH(Kernel);
  if (Status != CL_SUCCESS)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests a variable that has never been set, and not the status of the clEnqueueNDRangeKernel before it; store that status{{.*}}[opencl-stale-error-check]
    exit(1);
}

void testsUnsetAfterCreation(cl_mem *Out) {
  cl_int Status;
  *Out = clCreateBuffer(Context, 0, Size, NULL, NULL);
  MUST(Status);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests a variable that has never been set, and not the status of the clCreateBuffer before it{{.*}}[opencl-stale-error-check]
}

int failureReturnsSuccess(cl_mem Data) {
  int Result = 0;
  if (SET(Kernel, 0, Data) != CL_SUCCESS) {
    Result = -1;
    goto Done;
  }
  if (LAUNCH(Kernel) != CL_SUCCESS) {
    fprintf(stderr, "cannot launch\n");
    goto Done;
  }
  if (clFinish(Queue) != CL_SUCCESS)
    Result = -1;
Done:
  return Result;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: after clEnqueueNDRangeKernel has failed, this returns 0, as it does after a success; set the result on that path{{.*}}[opencl-stale-error-check]
}

// Legal look-alikes.

int keepsComparison(void) {
  int Failed = clFlush(Queue) != CL_SUCCESS;
  (void)(clFinish(Queue) == CL_SUCCESS);
  return Failed;
}

void shortCircuit(void) { clFinish(Queue) == CL_SUCCESS || puts("failed"); }

void fetchStatus(cl_int *);
void setByAnother(void) {
  cl_int Status;
  fetchStatus(&Status);
  if (Status != CL_SUCCESS)
    exit(1);
}

int everyFailureIsTold(cl_mem Data) {
  int Result = -1;
  if (SET(Kernel, 0, Data) != CL_SUCCESS)
    goto Done;
  if (LAUNCH(Kernel) != CL_SUCCESS) {
    fprintf(stderr, "cannot launch\n");
    goto Done;
  }
  Result = 0;
Done:
  return Result;
}

int timingIsOptional(cl_event Done) {
  int Result = 0;
  cl_ulong Start, End;
  if (clWaitForEvents(1, &Done) != CL_SUCCESS) {
    Result = -1;
    goto Out;
  }
  if (clGetEventProfilingInfo(Done, CL_PROFILING_COMMAND_START, 8, &Start, NULL) != CL_SUCCESS) {
    fprintf(stderr, "no timing\n");
    goto Out;
  }
  if (clGetEventProfilingInfo(Done, CL_PROFILING_COMMAND_END, 8, &End, NULL) == CL_SUCCESS)
    printf("%lu\n", End - Start);
Out:
  return Result;
}

void computeOnHost(int *Out);
int fallsBackToHost(cl_mem Data, int *Out) {
  int Result = 0;
  if (SET(Kernel, 0, Data) != CL_SUCCESS) {
    Result = -1;
    goto Done;
  }
  if (LAUNCH(Kernel) != CL_SUCCESS) {
    fprintf(stderr, "cannot launch\n");
    computeOnHost(Out);
    goto Done;
  }
  if (clFinish(Queue) != CL_SUCCESS)
    Result = -1;
Done:
  return Result;
}
