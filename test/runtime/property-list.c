// A property list lacks its closing 0. The driver reads on, takes what follows for the name of a
// property, and creates no context. The list is in a structure so that what follows is known.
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
  cl_platform_id Platform;
  MUST(clGetDeviceInfo(R.Device, CL_DEVICE_PLATFORM, sizeof(Platform), &Platform, NULL));
#ifdef FAULT
  enum { Length = 2 };
#else
  enum { Length = 3 };
#endif
  const struct {
    cl_context_properties List[Length];
    size_t Width, Height;
  } Settings = {{CL_CONTEXT_PLATFORM, (cl_context_properties)Platform}, 640, 480};

  cl_int Status;
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-property-list]
  cl_context Context = clCreateContext(Settings.List, 1, &R.Device, NULL, NULL, &Status);
  // CL_INVALID_PROPERTY
  // ERROR: .c:[[@LINE+1]]: OpenCL error -64{{$}}
  MUST(Status);

  MUST(clReleaseContext(Context));
  closeRig(&R);
  return 0;
}
