// RUN: %expect property-list %s
// The address of the first member of an array of pairs; the list goes on past that
// member.

#include "Inputs/common.h"

void pairsInStructures(void) {
  struct {
    cl_queue_properties Name, Value;
  } List[] = {{CL_QUEUE_PROPERTIES, 0}, {0, 0}};
  clCreateCommandQueueWithProperties(Context, Device, &List[0].Name, NULL);
}
