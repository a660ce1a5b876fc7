// Two maps for writing share a region. PoCL accepts both and maps the same memory; under the layer
// each is a copy, and the second unmap undoes a store made through the first map.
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

enum { Length = 64, Half = Length / 2 };

#ifdef FAULT
enum { UpperStart = Half - 1 };
#else
enum { UpperStart = Half };
#endif

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_int Zeros[Length] = {0};
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof(Zeros),
                                 Zeros, &Status);
  MUST(Status);
  const size_t Size = Half * sizeof(cl_int);
  cl_int *Lower =
      clEnqueueMapBuffer(R.Queue, Buffer, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, &Status);
  MUST(Status);
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-overlapping-map]
  cl_int *Upper = clEnqueueMapBuffer(R.Queue, Buffer, CL_TRUE, CL_MAP_WRITE,
                                     UpperStart * sizeof(cl_int), Size, 0, NULL, NULL, &Status);
  MUST(Status);
  Lower[Half - 1] = 42;
  Upper[Half - 1] = 7;
  unmap(&R, Buffer, Lower);
  unmap(&R, Buffer, Upper);
  const cl_int Result = readInt(&R, Buffer, Half - 1);
  // STRICT: .c:[[@LINE+1]]: got 0 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
