// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Tests of the same bits, written differently.
#include "Inputs/probes.h"
#include <stdbool.h>

void mask_equals_bit(unsigned f) {
  cl_mem m = NULL;
  if (f & 4)
    m = CREATE();
  if ((f & 4) == 4)
    RELEASE(m);
}

void wider_mask(unsigned f) {
  cl_mem m = NULL;
  if (f & 4)
    m = CREATE();
  if (f & 6)
    RELEASE(m);
}

void bitwise_or_of_flags(bool a, bool b) {
  cl_mem m = NULL;
  if (a | b)
    m = CREATE();
  if (a || b)
    RELEASE(m);
}
