// An 8-byte integer passed with sizeof(cl_mem) holds a handle (JNI, Fortran and Python glue).
// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

void handleKeptAsInteger(cl_mem M) {
  uintptr_t Handle = (uintptr_t)M;
  clSetKernelArg(kernelOf("kernel void k(global int *A) {}"), 0, sizeof(cl_mem), &Handle);
}

void handleFromForeignCaller(int64_t Handle) {
  clSetKernelArg(kernelOf("kernel void k(global int *A) {}"), 0, sizeof(cl_mem), &Handle);
}
