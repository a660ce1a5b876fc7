// A buffer is read after its only release. A callback shows that the driver has destroyed it. With
// glibc set to overwrite what is freed, the read fails with a misleading code.
//
// DEFINE: %{scribble} = env GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %{scribble} %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not %{scribble} %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %{scribble} %plain %t.fixed
// RUN: %{scribble} %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

static void CL_CALLBACK announce(cl_mem Object, void *Message) {
  (void)Object;
  puts(Message);
}

int main(void) {
  Rig R;
  openRig(&R);
  cl_mem Cell = createCell(&R, 42);
  MUST(clSetMemObjectDestructorCallback(Cell, announce, "the buffer is destroyed"));

  cl_int Result;
#ifdef FAULT
  // ERROR: the buffer is destroyed
  MUST(clReleaseMemObject(Cell));
  // CL_MISALIGNED_SUB_BUFFER_OFFSET
  // ERROR: .c:[[@LINE+2]]: OpenCL error -13{{$}}
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-use-after-release]
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(Result), &Result, 0, NULL, NULL));
#else
  MUST(clEnqueueReadBuffer(R.Queue, Cell, CL_TRUE, 0, sizeof(Result), &Result, 0, NULL, NULL));
  MUST(clReleaseMemObject(Cell));
#endif
  EXPECT(Result, 42);

  closeRig(&R);
  return 0;
}
