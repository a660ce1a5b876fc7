// The size of device memory, a cl_ulong, is queried into a cl_uint, and the driver rejects the
// query.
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
#ifdef FAULT
  cl_uint Bytes = 0;
#else
  cl_ulong Bytes = 0;
#endif
  // CL_INVALID_VALUE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -30{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-info-query]
  MUST(clGetDeviceInfo(R.Device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(Bytes), &Bytes, NULL));
  EXPECT(Bytes > 0, 1);

  closeRig(&R);
  return 0;
}
