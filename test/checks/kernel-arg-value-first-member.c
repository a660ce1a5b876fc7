// RUN: %expect kernel-arg-value %s
// The address of a first member stands for its structure.

#include "Inputs/common.h"

void fromFirstMember(void) {
  struct {
    int Low, High;
  } B = {0, 1};
  clSetKernelArg(Kernel, 0, sizeof B, &B.Low);
}
