// The local size does not divide the global size, and the driver rejects the launch.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_int Data[100] = {[99] = 41};
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_COPY_HOST_PTR, sizeof(Data), Data, &Status);
  MUST(Status);
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Buffer));
  const size_t Global = 100;
#ifdef FAULT
  const size_t Local = 16;
#else
  const size_t Local = 10;
#endif
  // CL_INVALID_WORK_GROUP_SIZE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -54{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-work-size]
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &Global, &Local, 0, NULL, NULL));
  EXPECT(readInt(&R, Buffer, 99), 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
