// A command buffer is enqueued while it is still recording, and the driver rejects it.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/extensions.h"

#include <CL/cl_ext.h>

int main(void) {
  Rig R;
  openRig(&R);
  requireExtension(R.Device, "cl_khr_command_buffer");
  cl_platform_id Platform = platformOf(R.Device);
  clCreateCommandBufferKHR_fn clCreateCommandBufferKHR =
      clGetExtensionFunctionAddressForPlatform(Platform, "clCreateCommandBufferKHR");
  clCommandNDRangeKernelKHR_fn clCommandNDRangeKernelKHR =
      clGetExtensionFunctionAddressForPlatform(Platform, "clCommandNDRangeKernelKHR");
  clFinalizeCommandBufferKHR_fn clFinalizeCommandBufferKHR =
      clGetExtensionFunctionAddressForPlatform(Platform, "clFinalizeCommandBufferKHR");
  clEnqueueCommandBufferKHR_fn clEnqueueCommandBufferKHR =
      clGetExtensionFunctionAddressForPlatform(Platform, "clEnqueueCommandBufferKHR");
  clReleaseCommandBufferKHR_fn clReleaseCommandBufferKHR =
      clGetExtensionFunctionAddressForPlatform(Platform, "clReleaseCommandBufferKHR");

  cl_mem Cell = createCell(&R, 41);
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Cell));
  cl_int Status;
  cl_command_buffer_khr Commands = clCreateCommandBufferKHR(1, &R.Queue, NULL, &Status);
  MUST(Status);
  const size_t One = 1;
  MUST(clCommandNDRangeKernelKHR(Commands, NULL, NULL, R.Increment, 1, NULL, &One, NULL, 0, NULL,
                                 NULL, NULL));
#ifdef FAULT
  // CL_INVALID_OPERATION
  // ERROR: .c:[[@LINE+2]]: OpenCL error -59{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-command-buffer]
  MUST(clEnqueueCommandBufferKHR(0, NULL, Commands, 0, NULL, NULL));
  MUST(clFinalizeCommandBufferKHR(Commands));
#else
  MUST(clFinalizeCommandBufferKHR(Commands));
  MUST(clEnqueueCommandBufferKHR(0, NULL, Commands, 0, NULL, NULL));
#endif
  MUST(clFinish(R.Queue));
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseCommandBufferKHR(Commands));
  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
