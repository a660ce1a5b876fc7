// A buffer argument is given the size of the buffer's data instead of the size of its handle, and
// the driver rejects it.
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
  cl_int Data[16] = {41};
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_COPY_HOST_PTR, sizeof(Data), Data, &Status);
  MUST(Status);
#ifdef FAULT
  // CL_INVALID_ARG_SIZE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -51{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-kernel-arg-value]
  MUST(clSetKernelArg(R.Increment, 0, sizeof(Data), &Buffer));
#else
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Buffer));
#endif
  const size_t Count = 16;
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &Count, NULL, 0, NULL, NULL));
  EXPECT(readInt(&R, Buffer, 0), 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
