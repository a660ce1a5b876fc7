// A launch tries one large work-group, and is to be repeated with the driver's choice if it fails.
// Its status is not stored, so the test sees the previous call's success and the kernel never runs.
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
  // More work-items than one work-group can have.
  size_t Limit;
  MUST(clGetDeviceInfo(R.Device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(Limit), &Limit, NULL));
  const size_t Count = 2 * Limit;
  const size_t Size = Count * sizeof(cl_int);
  cl_int Status;
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE, Size, NULL, &Status);
  MUST(Status);
  const cl_int Value = 41;
  MUST(clEnqueueFillBuffer(R.Queue, Buffer, &Value, sizeof(Value), 0, Size, 0, NULL, NULL));
  Status = clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Buffer);
  MUST(Status);

#ifdef FAULT
  clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &Count, &Count, 0, NULL, NULL);
#else
  Status = clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &Count, &Count, 0, NULL, NULL);
#endif
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-stale-error-check]
  if (Status != CL_SUCCESS)
    MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &Count, NULL, 0, NULL, NULL));
  // ERROR: .c:[[@LINE+1]]: got 41 instead of 42{{$}}
  EXPECT(readInt(&R, Buffer, 0), 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
