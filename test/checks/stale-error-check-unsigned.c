// RUN: %expect stale-error-check %s
// In an unsigned variable every error is above 0.

#include "Inputs/common.h"

void unsignedStatus(void) {
  cl_uint Err = clFinish(Queue);
  if (Err > 0)
    exit(1);
}
