// RUN: %expect map-bounds %s

#include "Inputs/common.h"

// Header + Body bytes are mapped, so the copy fits exactly.
void growsWithinOneMapping(cl_mem B, size_t Header, size_t Body, const char *In) {
  char *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, Header, Header + Body, 0, NULL,
                               NULL, NULL);
  memcpy(P + Header, In, Body);
}
