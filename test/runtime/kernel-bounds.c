// The global size is rounded up to whole groups, and the kernel does not test its index. The buffer
// is a sub-buffer so that what follows it is known: on PoCL, the rest of its parent.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
#ifdef FAULT
  const char *Source = "kernel void clear(global int *V, int Count) {\n"
                       "  int I = get_global_id(0);\n"
                       "  V[I] = 0;\n"
                       "}\n";
#else
  const char *Source = "kernel void clear(global int *V, int Count) {\n"
                       "  int I = get_global_id(0);\n"
                       "  if (I < Count)\n"
                       "    V[I] = 0;\n"
                       "}\n";
#endif
  cl_int Status;
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
  cl_kernel Kernel = clCreateKernel(Program, "clear", &Status);
  MUST(Status);

  cl_int Data[128] = {[99] = 1, [100] = 42};
  cl_mem Parent = clCreateBuffer(R.Context, CL_MEM_COPY_HOST_PTR, sizeof(Data), Data, &Status);
  MUST(Status);
  const cl_int Count = 100;
  const cl_buffer_region Region = {0, Count * sizeof(cl_int)};
  cl_mem Part = clCreateSubBuffer(Parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region, &Status);
  MUST(Status);

  MUST(clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Part));
  MUST(clSetKernelArg(Kernel, 1, sizeof(Count), &Count));
  const size_t Local = 16;
  const size_t Global = (Count + Local - 1) / Local * Local;
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-kernel-bounds]
  MUST(clEnqueueNDRangeKernel(R.Queue, Kernel, 1, NULL, &Global, &Local, 0, NULL, NULL));
  EXPECT(readInt(&R, Parent, 99), 0);
  // WRONG: .c:[[@LINE+1]]: got 0 instead of 42
  EXPECT(readInt(&R, Parent, 100), 42);

  MUST(clReleaseMemObject(Part));
  MUST(clReleaseMemObject(Parent));
  MUST(clReleaseKernel(Kernel));
  MUST(clReleaseProgram(Program));
  closeRig(&R);
  return 0;
}
