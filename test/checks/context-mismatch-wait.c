// RUN: %expect context-mismatch %s
// clWaitForEvents answers CL_INVALID_CONTEXT if its events do not share a context.

#include "Inputs/common.h"

void waitsAcrossContexts(void) {
  cl_event All[] = {clCreateUserEvent(clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), NULL),
                    clCreateUserEvent(clCreateContext(NULL, 1, &Device, NULL, NULL, NULL), NULL)};
  clWaitForEvents(2, All);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-context-mismatch]
}
