// A map's offset is added again to the pointer that it returned. On PoCL the store lands further on
// in the buffer; under the layer nothing lies past the mapped region.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not --crash %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

enum { Length = 128, First = 32, Count = 32 };

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_int Zeros[Length] = {0};
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof(Zeros),
                                 Zeros, &Status);
  MUST(Status);
  cl_int *Part = clEnqueueMapBuffer(R.Queue, Buffer, CL_TRUE, CL_MAP_WRITE, First * sizeof(cl_int),
                                    Count * sizeof(cl_int), 0, NULL, NULL, &Status);
  MUST(Status);

  // STRICT: storing
  // STRICT-NOT: survived
  puts("storing");
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-map-bounds]
  Part[First] = 42;
#else
  Part[0] = 42;
#endif
  puts("survived");
  unmap(&R, Buffer, Part);
  const cl_int Result = readInt(&R, Buffer, First);
  // WRONG: .c:[[@LINE+1]]: got 0 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
