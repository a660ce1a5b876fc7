// A mistake is found where the checker can see it. Just out of its sight, it says what it has not
// checked.
//
// RUN: %compile -DIN_SIGHT=true -o %t
// RUN: %verify %t 2> %t.log
// RUN: not grep 'not checked' %t.log
//
// RUN: %compile -DIN_SIGHT=false -o %t
// RUN: %run %t 2>&1 | FileCheck %s

#include "Inputs/cases.h"

// CHECK-DAG: not checked: some accesses during non-blocking transfers, to memory that shares a page
static void partOfPage(void) {
  static _Alignas(4096) cl_int Pages[2 * Ints];
  cl_int *Host = Pages + (IN_SIGHT ? 0 : 4);
  cl_mem Buffer = newBuffer(6);
  download(Buffer, CL_FALSE, Host);
  // warning: host memory is read while [unfinished-transfer]
  Sink = *Host;
  finish();
  drop(Buffer);
}

// CHECK-DAG: not checked: what kernels write beyond the first MiB of a buffer
static void endOfLargeBuffer(void) {
  const cl_int Count = (1 << 20) / sizeof(cl_int) + (IN_SIGHT ? 0 : 1);
  cl_int *Zeros = calloc(Count, sizeof(cl_int));
  const cl_mem_flags Flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
  cl_mem Fixed = MADE(clCreateBuffer(R.Context, Flags, Count * sizeof(cl_int), Zeros, &Error));
  cl_kernel Kernel = newKernel("kernel void k(global int *V, int Count) { V[Count - 1] = 1; }");
  setBuffer(Kernel, 0, Fixed);
  MUST(clSetKernelArg(Kernel, 1, sizeof(Count), &Count));
  // warning: which is CL_MEM_READ_ONLY [kernel-access-flags]
  MUST(clEnqueueTask(R.Queue, Kernel, 0, NULL, NULL));
  finish();
  MUST(clReleaseKernel(Kernel));
  drop(Fixed);
  free(Zeros);
}

CASES(partOfPage, endOfLargeBuffer)
