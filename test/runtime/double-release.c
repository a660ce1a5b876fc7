// A buffer is released twice. The second release succeeds by taking the reference that a sub-buffer
// holds, so the driver destroys the buffer while the sub-buffer still needs it.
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

static _Atomic int Destroyed;

static void CL_CALLBACK noteDestroyed(cl_mem Object, void *Unused) {
  (void)Object;
  (void)Unused;
  Destroyed = 1;
}

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_mem Whole = createCell(&R, 42);
  MUST(clSetMemObjectDestructorCallback(Whole, noteDestroyed, NULL));
  const cl_buffer_region Region = {0, sizeof(cl_int)};
  cl_mem Part = clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region, &Status);
  MUST(Status);

  MUST(clReleaseMemObject(Whole));
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-double-release]
  MUST(clReleaseMemObject(Whole));
#endif
  // ERROR: .c:[[@LINE+1]]: got 1 instead of 0{{$}}
  EXPECT(Destroyed, 0);
  EXPECT(readInt(&R, Part, 0), 42);

  MUST(clReleaseMemObject(Part));
  closeRig(&R);
  return 0;
}
