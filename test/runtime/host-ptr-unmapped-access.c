// The host changes USE_HOST_PTR storage without a map. PoCL runs the kernel on that storage; under
// the layer it runs on a device copy, which never gets the change.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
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
  _Alignas(128) cl_int Storage[32] = {40};
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                                 sizeof(Storage), Storage, &Status);
  MUST(Status);
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-host-ptr-unmapped-access]
  Storage[0] = 41;
#else
  cl_int *Mapped = mapInts(&R, Buffer, CL_MAP_WRITE, 0, 32);
  Storage[0] = 41;
  unmap(&R, Buffer, Mapped);
#endif
  increment(&R, Buffer, 32);
  const cl_int Result = readInt(&R, Buffer, 0);
  // STRICT: .c:[[@LINE+1]]: got 41 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
