// A buffer is sized in elements instead of bytes, and the driver rejects the write that would
// overrun it.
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
  enum { Count = 256 };
  const cl_int Data[Count] = {41};
#ifdef FAULT
  const size_t Size = Count;
#else
  const size_t Size = Count * sizeof(cl_int);
#endif
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE, Size, NULL, &Status);
  MUST(Status);
  // CL_INVALID_VALUE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -30{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-transfer-size]
  MUST(clEnqueueWriteBuffer(R.Queue, Buffer, CL_TRUE, 0, sizeof(Data), Data, 0, NULL, NULL));
  increment(&R, Buffer, 1);
  EXPECT(readInt(&R, Buffer, 0), 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
