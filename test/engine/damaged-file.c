// What a file that does not compile still tells, and what it does not.
// RUN: not cl-lint %s -- | FileCheck %s --implicit-check-not=warning:

#include "../checks/Inputs/common.h"

#include "generated.h"

static cl_command_queue Own = NULL;
static cl_mem Buffer;

static void setUp(void) {
#ifdef PROFILE
  Own = clCreateCommandQueue(Context, Device, CL_QUEUE_PROFILING_ENABLE, NULL);
#else
  OldName = clCreateCommandQueue(Context, Device, 0, NULL);
#endif
}

int main(void) {
  setUp();
  return clFinish(Own);
}

// A macro that is given only numbers does not call back into this file.
static int lookUp(int Key) {
  clReleaseMemObject(Buffer);
  const int Index = TABLE_INDEX(Key);
  clReleaseMemObject(Buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Buffer' is released a second time
  return Index;
}
static void create(void) { Buffer = clCreateBuffer(Context, 0, Size, NULL, NULL); }
void *Methods[] = {lookUp, create};
