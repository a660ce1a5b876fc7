// RUN: %expect unchecked-error %s
// The caller drops the status, and only there can it be mended.

#include "Inputs/common.h"

static cl_int flush(void) { return clFlush(Queue); }

void dropsWrappersResult(void) {
  flush();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-unchecked-error]
}
