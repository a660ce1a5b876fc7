// RUN: %expect transfer-size %s
// A buffer that is imported through its properties may have a size of 0.

#include "Inputs/common.h"

void hardwareBuffer(cl_mem_properties *Imported) {
  clCreateBufferWithProperties(Context, Imported, 0, 0, NULL, NULL);
}
