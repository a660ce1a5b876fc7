// A loop maps a buffer to look at it and never unmaps. The mappings pile up, and they keep PoCL
// from ever deleting the buffer.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left
//
// STRICT: open mappings: 8{{$}}

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_mem Buf = createCell(&R, 42);
  const size_t Size = sizeof(cl_int);
  for (int Look = 0; Look < 8; ++Look) {
    cl_int *Value;
    // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-missing-unmap]
    Value = clEnqueueMapBuffer(R.Queue, Buf, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, &Status);
    MUST(Status);
    EXPECT(*Value, 42);
#ifndef FAULT
    MUST(clEnqueueUnmapMemObject(R.Queue, Buf, Value, 0, NULL, NULL));
#endif
  }
  MUST(clFinish(R.Queue));

  cl_uint Mappings;
  MUST(clGetMemObjectInfo(Buf, CL_MEM_MAP_COUNT, sizeof(Mappings), &Mappings, NULL));
  // PLAIN: map count: 8{{$}}
  printf("map count: %u\n", Mappings);

  MUST(clReleaseMemObject(Buf));
  closeRig(&R);
  return 0;
}
