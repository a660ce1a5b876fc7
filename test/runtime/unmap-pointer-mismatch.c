// A USE_HOST_PTR buffer is mapped at an offset and unmapped with its original pointer, which the
// driver rejects.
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
  _Alignas(128) cl_int Storage[64] = {0};
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_USE_HOST_PTR, sizeof(Storage), Storage, &Status);
  MUST(Status);
  cl_int *Value = clEnqueueMapBuffer(R.Queue, Buffer, CL_TRUE, CL_MAP_WRITE, 32 * sizeof(cl_int),
                                     sizeof(cl_int), 0, NULL, NULL, &Status);
  MUST(Status);
  *Value = 42;
#ifdef FAULT
  // CL_INVALID_VALUE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -30{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-unmap-pointer-mismatch]
  MUST(clEnqueueUnmapMemObject(R.Queue, Buffer, Storage, 0, NULL, NULL));
#else
  MUST(clEnqueueUnmapMemObject(R.Queue, Buffer, Value, 0, NULL, NULL));
#endif
  EXPECT(readInt(&R, Buffer, 32), 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
