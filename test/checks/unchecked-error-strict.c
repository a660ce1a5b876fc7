// RUN: %expect --strict unchecked-error %s

#include "Inputs/common.h"

void references(cl_mem B) {
  clRetainMemObject(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clRetainMemObject is dropped{{.*}}[opencl-unchecked-error]
  clReleaseMemObject(B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of clReleaseMemObject is dropped{{.*}}[opencl-unchecked-error]
}

void testedOrWaived(cl_mem B) {
  MUST(clRetainMemObject(B));
  (void)clReleaseMemObject(B);
}
