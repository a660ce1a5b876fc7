// USE_HOST_PTR storage is freed before its buffer is read. PoCL reads the freed memory, which glibc
// overwrites when MALLOC_PERTURB_ is set. The layer's device copy hides the fault.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not env MALLOC_PERTURB_=165 %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: %strict %t.faulty
// RUN: env MALLOC_PERTURB_=165 %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

/// Too large for glibc's per-thread cache, whose blocks are not overwritten.
enum { Length = 4096 };

int main(void) {
  Rig R;
  openRig(&R);
  const size_t Size = Length * sizeof(cl_int);
  cl_int *Storage = aligned_alloc(128, Size);
  EXPECT(Storage != NULL, 1);
  for (int I = 0; I < Length; ++I)
    Storage[I] = 42;
  cl_int Status;
  cl_mem Buffer =
      clCreateBuffer(R.Context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, Size, Storage, &Status);
  MUST(Status);
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-host-ptr-lifetime]
  free(Storage);
#endif
  const cl_int Result = readInt(&R, Buffer, Length - 1);
  // WRONG: .c:[[@LINE+1]]: got {{-?[0-9]+}} instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Buffer));
  closeRig(&R);
#ifndef FAULT
  free(Storage);
#endif
  return 0;
}
