// Set-up that the runtime tests share: a device, a queue and one kernel.
#ifndef CL_LINT_TEST_RIG_H
#define CL_LINT_TEST_RIG_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Ends the program with status 1 if an OpenCL call failed.
#define MUST(Status) must(Status, __FILE__, __LINE__)

/// Ends the program with status 1 if two integers differ.
#define EXPECT(Actual, Wanted) expect(Actual, Wanted, __FILE__, __LINE__)

/// An int that the strict layer has poisoned.
#define POISON ((cl_int)0xA5A5A5A5)

/// Ends the program with status 1, and runs no destructor. A command may still be in progress, and
/// PoCL's thread crashes if its compiler's globals are destroyed under it.
static inline _Noreturn void stop(void) { _Exit(1); }

static inline void must(cl_int Status, const char *File, int Line) {
  if (Status == CL_SUCCESS)
    return;
  fprintf(stderr, "%s:%d: OpenCL error %d\n", File, Line, Status);
  stop();
}

static inline void expect(long long Actual, long long Wanted, const char *File, int Line) {
  if (Actual == Wanted)
    return;
  fprintf(stderr, "%s:%d: got %lld instead of %lld\n", File, Line, Actual, Wanted);
  stop();
}

typedef struct {
  cl_device_id Device;
  cl_context Context;
  cl_command_queue Queue;
  /// Adds one to each int of its only argument.
  cl_kernel Increment;
} Rig;

/// The first device of PoCL, or of the platform whose name contains $CL_LINT_PLATFORM.
static inline cl_device_id findDevice(void) {
  const char *Wanted = getenv("CL_LINT_PLATFORM");
  if (!Wanted)
    Wanted = "Portable Computing Language";
  enum { MaxPlatforms = 16 };
  cl_platform_id Platforms[MaxPlatforms];
  cl_uint Count = 0;
  if (clGetPlatformIDs(MaxPlatforms, Platforms, &Count) != CL_SUCCESS)
    Count = 0;
  for (cl_uint I = 0; I < Count && I < MaxPlatforms; ++I) {
    char Name[256];
    MUST(clGetPlatformInfo(Platforms[I], CL_PLATFORM_NAME, sizeof(Name), Name, NULL));
    if (!strstr(Name, Wanted))
      continue;
    cl_device_id Device;
    MUST(clGetDeviceIDs(Platforms[I], CL_DEVICE_TYPE_ALL, 1, &Device, NULL));
    return Device;
  }
  fprintf(stderr, "no OpenCL platform is named '%s'\n", Wanted);
  stop();
}

static inline void openRig(Rig *R) {
  // What was printed before a crash must not be lost in a buffer.
  setvbuf(stdout, NULL, _IONBF, 0);
  cl_int Status;
  R->Device = findDevice();
  R->Context = clCreateContext(NULL, 1, &R->Device, NULL, NULL, &Status);
  MUST(Status);
  R->Queue = clCreateCommandQueue(R->Context, R->Device, 0, &Status);
  MUST(Status);
  const char *Source = "kernel void increment(global int *V) { V[get_global_id(0)] += 1; }";
  cl_program Program = clCreateProgramWithSource(R->Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R->Device, NULL, NULL, NULL));
  R->Increment = clCreateKernel(Program, "increment", &Status);
  MUST(Status);
  MUST(clReleaseProgram(Program));
}

static inline void closeRig(Rig *R) {
  MUST(clFinish(R->Queue));
  MUST(clReleaseKernel(R->Increment));
  MUST(clReleaseCommandQueue(R->Queue));
  MUST(clReleaseContext(R->Context));
}

/// A buffer of one int.
static inline cl_mem createCell(const Rig *R, cl_int Value) {
  cl_int Status;
  cl_mem Cell = clCreateBuffer(R->Context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof(Value),
                               &Value, &Status);
  MUST(Status);
  return Cell;
}

/// Enqueues the kernel over the first Count ints of Buffer.
static inline void increment(const Rig *R, cl_mem Buffer, size_t Count) {
  MUST(clSetKernelArg(R->Increment, 0, sizeof(cl_mem), &Buffer));
  MUST(clEnqueueNDRangeKernel(R->Queue, R->Increment, 1, NULL, &Count, NULL, 0, NULL, NULL));
}

/// A blocking map of Count ints, from the one at First.
static inline cl_int *mapInts(const Rig *R, cl_mem Buffer, cl_map_flags Flags, size_t First,
                              size_t Count) {
  cl_int Status;
  cl_int *Mapped = clEnqueueMapBuffer(R->Queue, Buffer, CL_TRUE, Flags, First * sizeof(cl_int),
                                      Count * sizeof(cl_int), 0, NULL, NULL, &Status);
  MUST(Status);
  return Mapped;
}

static inline void unmap(const Rig *R, cl_mem Object, void *Mapped) {
  MUST(clEnqueueUnmapMemObject(R->Queue, Object, Mapped, 0, NULL, NULL));
}

/// The int at Index in Buffer, once all earlier commands have run.
static inline cl_int readInt(const Rig *R, cl_mem Buffer, size_t Index) {
  cl_int Value;
  MUST(clEnqueueReadBuffer(R->Queue, Buffer, CL_TRUE, Index * sizeof(Value), sizeof(Value), &Value,
                           0, NULL, NULL));
  return Value;
}

#endif
