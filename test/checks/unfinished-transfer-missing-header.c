// RUN: not cl-lint --checks='-*,opencl-unfinished-transfer' %s -- \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include "Inputs/common.h"
#include <absent.h>

// Faults.

void unknownElement(cl_mem Data, real *Host, size_t N) {
  clEnqueueReadBuffer(Queue, Data, CL_FALSE, 0, N * sizeof(real), Host, 0, NULL, NULL);
  for (size_t I = 0; I < N; ++I)
    Host[I] *= 2;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read while the non-blocking clEnqueueReadBuffer may still be filling it{{.*}}[opencl-unfinished-transfer]
}

int undeclaredMacro(cl_mem Data, int *Host) {
  CHECK_CL(clEnqueueReadBuffer(Queue, Data, CL_FALSE, 0, Size, Host, 0, NULL, NULL));
  CHECK_CL(clSetKernelArg(Kernel, ABSENT_INDEX, sizeof(Data), &Data));
  return Host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read while the non-blocking clEnqueueReadBuffer may still be filling it{{.*}}[opencl-unfinished-transfer]
}

int brokenArgumentOfTheRead(cl_mem Data, int *Host) {
  CHECK_CL(clEnqueueReadBuffer(Queue, Data, CL_FALSE, ABSENT_OFFSET, Size, Host, 0, NULL, NULL));
  return Host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is read while the non-blocking clEnqueueReadBuffer may still be filling it{{.*}}[opencl-unfinished-transfer]
}

// Legal look-alikes.

void beyondTheRead(cl_mem Data, real *Host, size_t N) {
  clEnqueueReadBuffer(Queue, Data, CL_FALSE, 0, N * sizeof(real), Host, 0, NULL, NULL);
  Host[N] = 0;
  clFinish(Queue);
  Host[0] *= 2;
}

int waitsInMacro(cl_mem Data, int *Host) {
  CHECK_CL(clEnqueueReadBuffer(Queue, Data, CL_FALSE, 0, Size, Host, 0, NULL, NULL));
  CHECK_CL(clFinish(Queue), ABSENT_TEXT);
  return Host[0];
}
