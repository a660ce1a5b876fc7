// RUN: %expect wrong-deallocator %s
// realloc of memory from clSVMAlloc.

#include "Inputs/common.h"

void reallocatesSvm(void) {
  void *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  P = realloc(P, 2 * Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-wrong-deallocator]
}
