// RUN: %expect wrong-deallocator %s
// The library's own names stay out of the message.

#include "Inputs/common.h"

#include <memory>

void defaultDeleter() {
  std::unique_ptr<int[]> P(static_cast<int *>(
      clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0)));
  P.reset();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{('P'|this pointer)}} came from clSVMAlloc{{.*}}[opencl-wrong-deallocator]
}
