// A mapped pointer is given to free instead of being unmapped. PoCL maps the buffer's own memory,
// so free takes that away and the next read of the buffer crashes; under the layer free itself
// does.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not --crash %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: not --crash %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
  cl_int Status;
  // glibc hands a block this large back to the system as soon as it is freed.
  const size_t Size = 64 << 20;
  // Under the layer, a mapping of whole pages directly follows a page that faults.
  const size_t Head = 64 << 10;
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE, Size, NULL, &Status);
  MUST(Status);
  const cl_int Value = 42;
  MUST(clEnqueueFillBuffer(R.Queue, Buffer, &Value, sizeof(Value), 0, Head, 0, NULL, NULL));
  cl_int *Mapped =
      clEnqueueMapBuffer(R.Queue, Buffer, CL_TRUE, CL_MAP_READ, 0, Head, 0, NULL, NULL, &Status);
  MUST(Status);
  EXPECT(Mapped[0], 42);

  // STRICT: ending the mapping
  // STRICT-NOT: reading the buffer
  puts("ending the mapping");
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-wrong-deallocator]
  free(Mapped);
#else
  MUST(clEnqueueUnmapMemObject(R.Queue, Buffer, Mapped, 0, NULL, NULL));
#endif
  // PLAIN: reading the buffer
  // PLAIN-NOT: survived
  puts("reading the buffer");
  const cl_int Result = readInt(&R, Buffer, 0);
  puts("survived");
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
  return 0;
}
