// The region of a 2D image is given a depth of 0 instead of 1, and the driver rejects the read.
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
  const cl_image_format Format = {CL_RGBA, CL_SIGNED_INT32};
  const cl_image_desc Shape = {
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 2};
  cl_int Pixels[16] = {[15] = 42};
  cl_int Status;
  cl_mem Image = clCreateImage(R.Context, CL_MEM_COPY_HOST_PTR, &Format, &Shape, Pixels, &Status);
  MUST(Status);

  const size_t Origin[3] = {0, 0, 0};
#ifdef FAULT
  const size_t Region[3] = {2, 2, 0};
#else
  const size_t Region[3] = {2, 2, 1};
#endif
  cl_int Result[16] = {0};
  // CL_INVALID_VALUE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -30{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-transfer-region]
  MUST(clEnqueueReadImage(R.Queue, Image, CL_TRUE, Origin, Region, 0, 0, Result, 0, NULL, NULL));
  EXPECT(Result[15], 42);

  MUST(clReleaseMemObject(Image));
  closeRig(&R);
  return 0;
}
