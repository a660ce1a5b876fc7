// A sub-buffer starts 4 bytes into its parent, which is less than any device's alignment. PoCL
// does not create it.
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
  cl_int Status;
  cl_mem Parent = clCreateBuffer(R.Context, CL_MEM_READ_WRITE, 65536, NULL, &Status);
  MUST(Status);
#ifdef FAULT
  const cl_buffer_region Region = {4, sizeof(cl_int)};
#else
  cl_uint Bits;
  MUST(clGetDeviceInfo(R.Device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof(Bits), &Bits, NULL));
  const cl_buffer_region Region = {Bits / 8, sizeof(cl_int)};
#endif
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-sub-buffer]
  cl_mem Part = clCreateSubBuffer(Parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region, &Status);
  // CL_MISALIGNED_SUB_BUFFER_OFFSET
  // ERROR: .c:[[@LINE+1]]: OpenCL error -13{{$}}
  MUST(Status);
  const cl_int Value = 41;
  MUST(clEnqueueWriteBuffer(R.Queue, Part, CL_TRUE, 0, sizeof(Value), &Value, 0, NULL, NULL));
  increment(&R, Part, 1);
  EXPECT(readInt(&R, Part, 0), 42);

  MUST(clReleaseMemObject(Part));
  MUST(clReleaseMemObject(Parent));
  closeRig(&R);
  return 0;
}
