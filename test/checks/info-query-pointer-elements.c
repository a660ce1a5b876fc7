// RUN: %expect info-query %s
// The elements are pointers, so sizeof(All) equals sizeof(*All) on every host.

#include "Inputs/common.h"

void listOfBinaries(cl_program P, unsigned char **All, cl_uint N) {
  clGetProgramInfo(P, CL_PROGRAM_BINARIES, N * sizeof(All), All, NULL);
}
