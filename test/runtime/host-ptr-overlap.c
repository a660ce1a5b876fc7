// Two USE_HOST_PTR buffers are made over one array. On PoCL both are that array; under the layer
// each has a device copy, and misses what a kernel does to the other.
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
  const cl_mem_flags Flags = CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR;
  cl_mem First = clCreateBuffer(R.Context, Flags, sizeof(Storage), Storage, &Status);
  MUST(Status);
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-host-ptr-overlap]
  cl_mem Second = clCreateBuffer(R.Context, Flags, sizeof(Storage), Storage, &Status);
  MUST(Status);
#else
  cl_mem Second = First;
  MUST(clRetainMemObject(Second));
#endif
  increment(&R, First, 32);
  increment(&R, Second, 32);
  const cl_int Result = readInt(&R, Second, 0);
  // STRICT: .c:[[@LINE+1]]: got 41 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Second));
  MUST(clReleaseMemObject(First));
  closeRig(&R);
  return 0;
}
