// A kernel's result is read from USE_HOST_PTR storage without a map. PoCL runs the kernel on that
// storage; under the layer it runs on a device copy, and the host sees the old value.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: cl-lint %s --
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: %plain %t.faulty
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  _Alignas(128) cl_int Storage[32] = {41};
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                                 sizeof(Storage), Storage, &Status);
  MUST(Status);
  increment(&R, Buffer, 32);
#ifdef FAULT
  MUST(clFinish(R.Queue));
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-host-ptr-unmapped-access]
  const cl_int Result = Storage[0];
#else
  void *Mapped = clEnqueueMapBuffer(R.Queue, Buffer, CL_TRUE, CL_MAP_READ, 0, sizeof(Storage), 0,
                                    NULL, NULL, &Status);
  MUST(Status);
  const cl_int Result = Storage[0];
  MUST(clEnqueueUnmapMemObject(R.Queue, Buffer, Mapped, 0, NULL, NULL));
  MUST(clFinish(R.Queue));
#endif
  // STRICT: .c:[[@LINE+1]]: got 41 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
