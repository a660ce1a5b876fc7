// A buffer is released and replaced, but the kernel's argument is not set again. A callback shows
// that the kernel did not keep the old buffer alive. With glibc set to overwrite what is freed, the
// launch crashes.
//
// DEFINE: %{scribble} = env GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not --crash %{scribble} %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=CRASH
// RUN: not --crash %{scribble} %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=CRASH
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
  cl_mem Old = createCell(&R, 0);
  MUST(clSetMemObjectDestructorCallback(Old, announce, "the old buffer is destroyed"));
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &Old));

  cl_mem New = createCell(&R, 41);
  // CRASH: the old buffer is destroyed
  MUST(clReleaseMemObject(Old));
#ifndef FAULT
  MUST(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), &New));
#endif
  // CRASH: launching
  // CRASH-NOT: survived
  puts("launching");
  const size_t One = 1;
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-stale-kernel-arg]
  MUST(clEnqueueNDRangeKernel(R.Queue, R.Increment, 1, NULL, &One, NULL, 0, NULL, NULL));
  puts("survived");
  EXPECT(readInt(&R, New, 0), 42);

  MUST(clReleaseMemObject(New));
  closeRig(&R);
  return 0;
}
