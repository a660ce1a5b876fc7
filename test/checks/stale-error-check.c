// RUN: %expect stale-error-check %s

#include "Inputs/common.h"

extern int Host[Count];

// Faults.

void dropsResult(void) {
  cl_int Err = clFlush(Queue);
  MUST(Err);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  if (Err != CL_SUCCESS)
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests an earlier call's status again, and not the status of the clEnqueueNDRangeKernel before it{{.*}}[opencl-stale-error-check]
    exit(1);
}

void nullForStatus(void) {
  cl_int Err;
  cl_mem First = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, &Err);
  MUST(Err);
  cl_mem Second = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  MUST(Err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests an earlier call's status again, and not the status of the clCreateBuffer before it{{.*}}[opencl-stale-error-check]
}

void neverAssigned(void) {
  cl_int Err = CL_SUCCESS;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  if (Err)
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests a value that no call has set, and not the status of the clEnqueueNDRangeKernel before it{{.*}}[opencl-stale-error-check]
    exit(1);
}

void otherVariable(void) {
  cl_int Err = clFlush(Queue), Status;
  MUST(Err);
  Status = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  MUST(Err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests an earlier call's status again, and not the status of the clEnqueueNDRangeKernel before it{{.*}}[opencl-stale-error-check]
}

void misplacedParenthesis(void) {
  cl_int Err;
  if ((Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL) !=
             CL_SUCCESS))
    // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: the status of clEnqueueNDRangeKernel is compared before it is stored{{.*}}[opencl-stale-error-check]
    printf("%d", Err);
}

void positiveErrors(void) {
  cl_int Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  if (Err > 0)
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this comparison is the same whether clEnqueueNDRangeKernel fails or not{{.*}}[opencl-stale-error-check]
    exit(1);
}

cl_int skipsLaunch(cl_mem B) {
  cl_int Err = clFlush(Queue);
  if (Err != CL_SUCCESS)
    goto Out;
  if (clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B) != CL_SUCCESS)
    goto Out;
  Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
Out:
  return Err;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: after clSetKernelArg has failed, this returns an earlier success{{.*}}[opencl-stale-error-check]
}

cl_int skipsLaunchAfterNull(void) {
  cl_int Err = clFlush(Queue);
  if (Err != CL_SUCCESS)
    return Err;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (!B) {
    return Err;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: after clCreateBuffer has failed, this returns an earlier success{{.*}}[opencl-stale-error-check]
  }
  return clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
}

static cl_int launch(void) {
  return clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void dropsWrappersResult(void) {
  cl_int Err = clFlush(Queue);
  MUST(Err);
  launch();
  MUST(Err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests an earlier call's status again, and not the status of the call before it{{.*}}[opencl-stale-error-check]
}

void orDie(cl_int Status);
void passesComparison(void) {
  orDie(clFinish(Queue) != CL_SUCCESS);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clFinish is compared before it is passed on{{.*}}[opencl-stale-error-check]
}

int startsAsZero(void) {
  cl_int Status = 0;
  clFinish(Queue);
  if (Status != CL_SUCCESS)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this tests a value that no call has set{{.*}}[opencl-stale-error-check]
    return 1;
  return 0;
}

// Legal look-alikes.

void spellings(void) {
  cl_int Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  if (Err)
    return;
  Err = clFlush(Queue);
  if (Err < 0)
    return;
  if ((Err = clFinish(Queue)) != CL_SUCCESS)
    return;
  if (!clFinish(Queue))
    puts("done");
}

cl_int accumulates(cl_mem B) {
  cl_int Err = clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  Err |= clSetKernelArg(Kernel, 1, sizeof(cl_mem), &B);
  Err += clSetKernelArg(Kernel, 2, sizeof(cl_mem), &B);
  if (Err != CL_SUCCESS)
    return Err;
  return clFinish(Queue);
}

cl_int cleansUpBeforeTest(cl_mem B) {
  cl_int Err = clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  clReleaseMemObject(B);
  clFinish(Queue);
  if (Err != CL_SUCCESS)
    return Err;
  return CL_SUCCESS;
}

cl_int testsAgainAtLabel(cl_mem B) {
  cl_int Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  if (Err != CL_SUCCESS)
    goto Out;
  Err = clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  if (Err != CL_SUCCESS)
    goto Out;
Out:
  clFinish(Queue);
  clReleaseMemObject(B);
  if (Err != CL_SUCCESS)
    puts("failed");
  return Err;
}

void printsLogThenStops(cl_program P) {
  char Log[256];
  cl_int Err = clBuildProgram(P, 1, &Device, "", NULL, NULL);
  if (Err == CL_BUILD_PROGRAM_FAILURE)
    clGetProgramBuildInfo(P, Device, CL_PROGRAM_BUILD_LOG, sizeof Log, Log, NULL);
  MUST(Err);
}

void alwaysPrintsLog(cl_program P) {
  char Log[256];
  cl_int Err = clBuildProgram(P, 1, &Device, "", NULL, NULL);
  if (Err != CL_SUCCESS)
    puts("failed");
  clGetProgramBuildInfo(P, Device, CL_PROGRAM_BUILD_LOG, sizeof Log, Log, NULL);
  puts(Log);
  if (Err != CL_SUCCESS)
    exit(1);
}

void loopCondition(int N) {
  cl_int Err = CL_SUCCESS;
  for (int I = 0; I < N && Err == CL_SUCCESS; ++I) {
    Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    if (Err == CL_SUCCESS)
      clFinish(Queue);
  }
}

void eventState(cl_event E) {
  cl_int State;
  do {
    clGetEventInfo(E, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof State, &State, NULL);
    clFlush(Queue);
  } while (State > 0);
}

void testsHandle(void) {
  cl_int Err = clFlush(Queue);
  MUST(Err);
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (!B)
    exit(1);
}

int storesVerdict(void) {
  int Failed = clFinish(Queue) != CL_SUCCESS;
  cl_int Ok = clFlush(Queue) == CL_SUCCESS;
  return Failed || !Ok;
}

cl_int optionalFeature(cl_uint *Warp) {
  cl_int Err = clFlush(Queue);
  if (Err != CL_SUCCESS)
    return Err;
  if (clGetDeviceInfo(Device, 0x4003, sizeof *Warp, Warp, NULL) != CL_SUCCESS)
    *Warp = 32;
  return Err;
}

void ownErrorCount(const int *Data) {
  int Errors = 0;
  clFinish(Queue);
  for (int I = 0; I < Count; ++I)
    Errors += Data[I] != I;
  if (Errors > 0)
    puts("wrong");
}

void ownFlag(int Verbose) {
  int Failed = 0;
  if (Verbose)
    Failed = puts("start") < 0;
  clFinish(Queue);
  if (Failed)
    exit(1);
}

cl_int finishesBeforeReturning(void) {
  cl_int Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  if (Err != CL_SUCCESS)
    return Err;
  clFinish(Queue);
  return Err;
}

void asksLogFirst(cl_program P) {
  char Log[256];
  cl_int Err = clBuildProgram(P, 1, &Device, "", NULL, NULL);
  clGetProgramBuildInfo(P, Device, CL_PROGRAM_BUILD_LOG, sizeof Log, Log, NULL);
  MUST(Err);
}

void retriesWhileBusy(void) {
  cl_int Err;
  do {
    Err = clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    if (Err == CL_OUT_OF_RESOURCES)
      clFinish(Queue);
  } while (Err == CL_OUT_OF_RESOURCES);
  MUST(Err);
}

void finalVerdict(cl_mem B) {
  cl_int Err = clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  if (Err != CL_SUCCESS)
    puts("read failed");
  clFinish(Queue);
  puts(Err == CL_SUCCESS ? "passed" : "failed");
}

void oneCodeOnly(cl_platform_id P) {
  cl_uint N;
  cl_int Err = clGetDeviceIDs(P, CL_DEVICE_TYPE_GPU, 0, NULL, &N);
  if (Err == CL_DEVICE_NOT_FOUND || Err == -1001)
    return;
  MUST(Err);
}

cl_int skipsBadDevices(cl_device_id *All, cl_uint N) {
  cl_int Err = clFlush(Queue);
  if (Err)
    return Err;
  for (cl_uint I = 0; I < N; ++I) {
    cl_uint Units;
    if (clGetDeviceInfo(All[I], CL_DEVICE_MAX_COMPUTE_UNITS, sizeof Units, &Units, NULL))
      continue;
    printf("%u", Units);
  }
  return Err;
}

int ownResult(void) {
  int Result = 0;
  if (clFinish(Queue) != CL_SUCCESS)
    Result = 1;
  clFlush(Queue);
  if (Result > 0)
    puts("failed");
  return Result;
}

void countsFailures(void) {
  int Failures = 0;
  Failures += clFlush(Queue) != CL_SUCCESS;
  Failures += clFinish(Queue) != CL_SUCCESS;
  if (Failures > 0)
    exit(1);
}

void negatedCode(void) {
  int Code = -clFinish(Queue);
  if (Code > 0)
    exit(Code);
}

void likelyMacro(void) {
  cl_int Err = clFinish(Queue);
  if (__builtin_expect((Err != CL_SUCCESS), 0))
    exit(1);
}

static void require(int Holds) {
  if (!Holds)
    exit(1);
}

void assertsSuccess(void) { require(clFlush(Queue) == CL_SUCCESS); }

void require(int Holds);
int passesCondition(void) {
  cl_int Retries = 0;
  require(clFinish(Queue) != CL_SUCCESS);
  clFlush(Queue);
  return Retries != 0 ? 1 : 2;
}
