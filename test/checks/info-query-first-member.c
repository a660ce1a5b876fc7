// RUN: %expect info-query %s
// The address of a first member with the size of its structure.

#include "Inputs/common.h"

void threeMembers(void) {
  struct {
    size_t X, Y, Z;
  } Most;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof Most, &Most.X, NULL);
}
