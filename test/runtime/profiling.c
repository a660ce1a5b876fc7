// A command is timed on a queue that was created without profiling, and the driver has no times to
// give.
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

#ifdef FAULT
#define PROPERTIES 0
#else
#define PROPERTIES CL_QUEUE_PROFILING_ENABLE
#endif

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  cl_command_queue Timed = clCreateCommandQueue(R.Context, R.Device, PROPERTIES, &Status);
  MUST(Status);
  cl_mem Cell = createCell(&R, 42);
  cl_int Value;
  cl_event Read;
  MUST(clEnqueueReadBuffer(Timed, Cell, CL_FALSE, 0, sizeof(Value), &Value, 0, NULL, &Read));
  MUST(clWaitForEvents(1, &Read));

  cl_ulong End = 0;
  // CL_PROFILING_INFO_NOT_AVAILABLE
  // ERROR: .c:[[@LINE+2]]: OpenCL error -7{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-profiling]
  MUST(clGetEventProfilingInfo(Read, CL_PROFILING_COMMAND_END, sizeof(End), &End, NULL));
  EXPECT(End > 0, 1);

  MUST(clReleaseEvent(Read));
  MUST(clReleaseMemObject(Cell));
  MUST(clReleaseCommandQueue(Timed));
  closeRig(&R);
  return 0;
}
