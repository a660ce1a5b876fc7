// A table whose contents are not all understood still leads to the functions in it.
// RUN: %expect all %s
#include <CL/cl.h>

static size_t Largest;
#include "Inputs/grow.h"

struct Format {
  unsigned Bits : 3;
  void (*Grow)(size_t);
} Format = {1, grow};

cl_mem allocate(cl_context C) { return clCreateBuffer(C, CL_MEM_READ_WRITE, Largest, NULL, NULL); }
