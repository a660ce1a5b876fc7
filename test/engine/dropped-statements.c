// A statement that the parser drops may have done anything, wherever the lines break.
// RUN: not cl-lint %s -- | FileCheck %s --implicit-check-not=warning:

#include "../checks/Inputs/common.h"

void spread(void) {
  cl_mem Kept = clCreateBuffer(Context, 0, Size, NULL, NULL);
  clReleaseMemObject(Kept);
  Kept = @;
  clReleaseMemObject(Kept);
}

void packed(void) { cl_mem Kept = clCreateBuffer(Context, 0, Size, NULL, NULL); clReleaseMemObject(Kept); Kept = @; clReleaseMemObject(Kept); }

// Only its two neighbours are affected, even on the same line.
void beside(void) { int A = 0; A = @; A = 1; cl_mem Twice = clCreateBuffer(Context, 0, Size, NULL, NULL); clReleaseMemObject(Twice); clReleaseMemObject(Twice); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Twice' is released a second time
