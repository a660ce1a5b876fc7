// RUN: %expect work-size %s

#include "Inputs/kernels.h"

// Faults.

void otherSize(void) {
  cl_kernel K = kernelOf("__attribute__((reqd_work_group_size(16, 1, 1)))"
                         "kernel void k() {}");
  size_t All[] = {64}, Group[] = {32};
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, All, Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size in dimension 0 is 32, but 'k' requires 16{{.*}}[opencl-work-size]
  // CHECK: :[[@LINE-4]]:39: note: declared with reqd_work_group_size here
}

void secondDimension(void) {
  cl_kernel K = kernelOf("__attribute__((reqd_work_group_size(8, 4, 1)))"
                         "kernel void k() {}");
  size_t All[] = {64, 64}, Group[] = {8, 8};
  clEnqueueNDRangeKernel(Queue, K, 2, NULL, All, Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size in dimension 1 is 8, but 'k' requires 4{{.*}}[opencl-work-size]
}

void sizeFromOption(void) {
  cl_kernel K = kernelWith("-DSIDE=8", "__attribute__((reqd_work_group_size(SIDE, 1, 1)))"
                                       "kernel void k() {}");
  size_t All[] = {64}, Group[] = {16};
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, All, Group, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size in dimension 0 is 16, but 'k' requires 8{{.*}}[opencl-work-size]
}

// Legal look-alikes.

void matches(void) {
  cl_kernel K = kernelOf("__attribute__((reqd_work_group_size(8, 4, 1)))"
                         "kernel void k() {}");
  size_t All[] = {64, 64}, Group[] = {8, 4};
  clEnqueueNDRangeKernel(Queue, K, 2, NULL, All, Group, 0, NULL, NULL);
}

void sizeFromUnknownOption(void) {
  cl_kernel K = kernelWith(AnyOptions, "__attribute__((reqd_work_group_size(SIDE, 1, 1)))"
                                       "kernel void k() {}");
  size_t All[] = {64}, Group[] = {32};
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, All, Group, 0, NULL, NULL);
}

void defaultOfUnknownOption(void) {
  cl_kernel K = kernelWith(AnyOptions, "#ifndef SIDE\n#define SIDE 8\n#endif\n"
                                       "__attribute__((reqd_work_group_size(SIDE, 1, 1)))"
                                       "kernel void k() {}");
  size_t All[] = {64}, Group[] = {32};
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, All, Group, 0, NULL, NULL);
}

void onlyAHint(void) {
  cl_kernel K = kernelOf("__attribute__((work_group_size_hint(8, 1, 1)))"
                         "kernel void k() {}");
  size_t All[] = {64}, Group[] = {32};
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, All, Group, 0, NULL, NULL);
}

void driverChooses(void) {
  cl_kernel K = kernelOf("__attribute__((reqd_work_group_size(8, 1, 1)))"
                         "kernel void k() {}");
  size_t All[] = {64};
  clEnqueueNDRangeKernel(Queue, K, 1, NULL, All, NULL, 0, NULL, NULL);
}
