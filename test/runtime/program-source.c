// A source is read from a file and passed with neither a length nor a closing zero. The driver
// takes the rest of the block for source too, which glibc fills when MALLOC_PERTURB_ is set.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not env MALLOC_PERTURB_=165 %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not env MALLOC_PERTURB_=165 %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: env MALLOC_PERTURB_=165 %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

/// Too large for glibc's per-thread cache, whose blocks are not filled.
enum { Capacity = 4096 };

int main(void) {
  Rig R;
  openRig(&R);
  FILE *File = tmpfile();
  EXPECT(File != NULL, 1);
  fputs("kernel void answer(global int *V) { *V = 42; }\n", File);
  rewind(File);

  char *Text = malloc(Capacity);
  EXPECT(Text != NULL, 1);
  const size_t Length = fread(Text, 1, Capacity - 1, File);
  EXPECT(Length > 0, 1);
  fclose(File);
#ifndef FAULT
  Text[Length] = '\0';
#endif
  const char *Source = Text;
  cl_int Status;
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-program-source]
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  // CL_BUILD_PROGRAM_FAILURE
  // ERROR: .c:[[@LINE+1]]: OpenCL error -11{{$}}
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));

  free(Text);
  MUST(clReleaseProgram(Program));
  closeRig(&R);
  return 0;
}
