// Mistakes with programs, kernels, their arguments and their launches.
//
// RUN: %compile -o %t
// RUN: %verify --strict %t faulty
// RUN: %silent %t

#include "Inputs/cases.h"

static const char Source[] =
    "kernel void k(global int *Out, global const int *In, int3 Add, local int *Spare) {"
    "  Out[get_global_id(0)] = In[get_global_id(0)] + Add.x;"
    "}";
static const cl_int3 Add = {{1}};

static cl_kernel newAdder(cl_mem Out, cl_mem In) {
  cl_kernel Kernel = newKernel(Source);
  setBuffer(Kernel, 0, Out);
  setBuffer(Kernel, 1, In);
  MUST(clSetKernelArg(Kernel, 2, sizeof(Add), &Add));
  MUST(clSetKernelArg(Kernel, 3, 4, NULL));
  return Kernel;
}

static void builds(void) {
  cl_program Program = newProgram(Source);
  if (!Faulty)
    MUST(clBuildProgram(Program, 0, NULL, NULL, NULL, NULL));
  // warning: CL_INVALID_PROGRAM_EXECUTABLE [program-not-built]
  REFUSED(clCreateKernelsInProgram(Program, 0, NULL, &(cl_uint){0}));
  // warning: clBuildProgram failed with CL_INVALID_BUILD_OPTIONS [program-source]
  REFUSED(clBuildProgram(Program, 0, NULL, Faulty ? "-invented" : NULL, NULL, NULL));
  MUST(clBuildProgram(Program, 0, NULL, "-DOWN", NULL, NULL));

  // The checker's own option does not show.
  char Options[64];
  MUST(clGetProgramBuildInfo(Program, R.Device, CL_PROGRAM_BUILD_OPTIONS, 64, Options, NULL));
  EXPECT(strcmp(Options, "-DOWN"), 0);

  // warning: clCreateKernel failed with CL_INVALID_KERNEL_NAME [kernel-name]
  cl_kernel Kernel = clCreateKernel(Program, Faulty ? "K" : "k", &Error);
  REFUSED(Error);
  if (Kernel)
    MUST(clReleaseKernel(Kernel));
  MUST(clReleaseProgram(Program));
}

static void arguments(void) {
  cl_kernel Kernel = newKernel(Source);
  cl_mem Buffer = newBuffer(1);
  setBuffer(Kernel, 0, Buffer);
  setBuffer(Kernel, 1, Buffer);
  // warning: has 16 bytes, but is given 12 [kernel-arg-value]
  clSetKernelArg(Kernel, 2, Faulty ? 3 * sizeof(cl_int) : sizeof(Add), &Add);
  // warning: is a local pointer, but is given a value [kernel-signature]
  REFUSED(clSetKernelArg(Kernel, 3, 4, Faulty ? &Add : NULL));
  // warning: CL_INVALID_ARG_INDEX [kernel-signature]
  REFUSED(clSetKernelArg(Kernel, Faulty ? 4 : 3, 4, NULL));
  // warning: CL_INVALID_ARG_SIZE [kernel-arg-value]
  REFUSED(clSetKernelArg(Kernel, 0, Faulty ? Bytes : sizeof(Buffer), &Buffer));
  // warning: CL_INVALID_KERNEL_ARGS [kernel-arg-unset]
  REFUSED(launch(Kernel));
  EXPECT(readInt(&R, Buffer, 0), Faulty ? 1 : 2);
  drop(Buffer);
  MUST(clReleaseKernel(Kernel));
}

static void workSize(void) {
  cl_mem Buffer = newBuffer(0);
  setBuffer(R.Increment, 0, Buffer);
  const size_t Global = 1, Local = Faulty ? 7 : 1;
  // warning: CL_INVALID_WORK_GROUP_SIZE [work-size]
  REFUSED(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &Global, &Local, 0, NULL, NULL));
  finish();
  drop(Buffer);
}

/// The sub-buffer keeps the driver's object alive.
static void staleArgument(void) {
  // note: created here
  cl_mem Old = newBuffer(0), Half = newHalf(Old, 0), New = newBuffer(0);
  setBuffer(R.Increment, 0, Old);
  // note: released here
  drop(Old);
  if (!Faulty)
    setBuffer(R.Increment, 0, New);
  // warning: has been released since it was set [stale-kernel-arg]
  MUST(launch(R.Increment));
  finish();
  drop(Half);
  drop(New);
}

static void writeReadOnly(void) {
  // note: created here
  cl_mem Fixed = newBufferWith(CL_MEM_READ_ONLY, 1), Free = newBuffer(1);
  cl_kernel Kernel = Faulty ? newAdder(Fixed, Free) : newAdder(Free, Fixed);
  // warning: which is CL_MEM_READ_ONLY [kernel-access-flags]
  MUST(launch(Kernel));
  EXPECT(readInt(&R, Fixed, 0) + readInt(&R, Free, 0), 3);
  MUST(clReleaseKernel(Kernel));
  drop(Fixed);
  drop(Free);
}

static void inputNeverWritten(void) {
  // note: created here, with no contents
  cl_mem In = newBufferOver(0, NULL), Out = newBufferOver(0, NULL);
  if (!Faulty)
    await(fill(R.Queue, In, 0, 4));
  cl_kernel Kernel = newAdder(Out, In);
  // minor: is given a buffer to read that nothing has written [uninitialized-buffer]
  MUST(launch(Kernel));
  expectFirst(R.Queue, Out, NULL, 5);
  MUST(clReleaseKernel(Kernel));
  drop(In);
  drop(Out);
}

static void fetchNeverWritten(void) {
  cl_mem Buffer = Faulty ? newBufferOver(0, NULL) : newBuffer(0);
  // minor: clEnqueueReadBuffer is given a buffer to read [uninitialized-buffer]
  expectFirst(R.Queue, Buffer, NULL, 0);
  drop(Buffer);
}

CASES(builds, arguments, workSize, staleArgument, writeReadOnly, inputNeverWritten,
      fetchNeverWritten)
