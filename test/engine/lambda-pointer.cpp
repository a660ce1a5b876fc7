// RUN: %expect use-after-unmap,missing-unmap,leak %s
// A lambda converted to a function pointer.
#include "Inputs/probes.h"

void asPointer() {
  void (*drop)(cl_mem) = [](cl_mem m) { RELEASE(m); };
  drop(CREATE());
}
